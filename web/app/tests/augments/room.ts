import { type Facing, type Pixels, type Point, turned } from '@likeness/preview';
import type { Locator } from '@playwright/test';
import { difference } from '../../../testing/pictures.js';
import type { Preferences, RegionMap } from '../../src/store/protocol.js';
import { test as base, expect, OFTEN, Setup } from '../fixture.js';

export const NAKED = { preview_pref: 'naked', hairstyle_name: 'None' };

/** A naked body whose limbs are Cyborg ones in these styles. */
export function cyborg(styles: Record<string, string>, more: Preferences = {}): Preferences {
    const augments = Object.fromEntries(Object.keys(styles).map((limb) => [limb, 'cyborg']));
    return {
        ...NAKED,
        augment_limb_styles: styles,
        ...more,
        augments: { ...augments, ...(more.augments ?? {}) },
    };
}

export async function centreOf(locator: Locator): Promise<Point> {
    const { x, y, width, height } = await boxOf(locator);
    return { x: x + width / 2, y: y + height / 2 };
}

export async function boxOf(locator: Locator) {
    const box = await locator.boundingBox();
    if (!box) {
        throw new Error(`${locator} is not shown`);
    }
    return box;
}

export class Room extends Setup {
    readonly flyout = this.page.locator('.flyout');
    readonly grid = this.page.getByRole('listbox');
    readonly caption = this.page.locator('.room-caption');
    readonly fetched: string[] = [];
    facing: Facing = 'south';

    async enter(character: Preferences, room = 'augments'): Promise<void> {
        await this.open(character, `?tab=augments&room=${room}`);
        await this.scanned();
    }

    /** Waits until the room has the latest drawing and its scan. */
    async scanned(): Promise<void> {
        await expect
            .poll(async () => {
                const pending = this.received.findLast((update) => 'character_preview_pending' in update);
                const scan = await this.page.locator('.rooms').getAttribute('data-scanned');
                return !pending?.character_preview_pending && scan === `${this.drawings().at(-1)?.id}`;
            }, OFTEN)
            .toBe(true);
    }

    /** Waits until both sheets are here, after which the room has nothing more to ask for. */
    async sheetsLoaded(): Promise<void> {
        await this.page.locator('[data-drawn-ahead="true"]').waitFor();
    }

    row(label: string): Locator {
        return this.page.locator(`[data-opens="${label}"]`);
    }

    tile(title: string): Locator {
        return this.page.getByRole('option').filter({ has: this.page.getByText(title, { exact: true }) });
    }

    titles(): Promise<string[]> {
        return this.grid.locator('.option-title').allTextContents();
    }

    /** By the keyboard alone, which leaves the pointer where it is. */
    async turn(): Promise<Facing> {
        await this.button('Turn left').press('Enter');
        this.facing = turned(this.facing, 1);
        await expect(this.preview.stage).toHaveAttribute('data-facing', this.facing);
        return this.facing;
    }

    async showsPixels(wanted: Pixels): Promise<void> {
        await expect.poll(async () => difference(await this.preview.pixels(), wanted).pixels, OFTEN).toBe(0);
    }

    /** Everything that the page sends or fetches while the steps run. */
    async trafficOf(steps: () => Promise<void>): Promise<string[]> {
        const [sent, fetched] = [this.sent.length, this.fetched.length];
        await steps();
        // A round trip through the page, after which whatever it sent has been overheard.
        await this.page.evaluate(() => document.readyState);
        return [...this.sent.slice(sent).map(({ action }) => action), ...this.fetched.slice(fetched)];
    }

    /** The actions that changed something. */
    changes() {
        return this.sent.filter((action) => 'seq' in action).map(({ action, params }) => [action, params]);
    }

    map(): RegionMap {
        return this.received.flatMap((update) => update.markings_room_regions ?? []).at(-1) as RegionMap;
    }

    /** The zone that the server's map has at a point of the window. The body must be of plain height and size. */
    async zoneAt(point: Point): Promise<string | undefined> {
        const tile = await this.preview.tile();
        const corner = await this.preview.point(tile);
        const { zones, rows, width } = this.map();
        const column = Math.floor((point.x - corner.x) / tile.scale) + (width - 32) / 2;
        const row = rows[this.facing][Math.floor((point.y - corner.y) / tile.scale)];
        return zones[Number(row?.[column]) - 1];
    }

    /** The middle of one of the tile's pixels, in the window. */
    async pixel(x: number, y: number): Promise<Point> {
        const tile = await this.preview.tile();
        return this.preview.point({ x: tile.x + (x + 0.5) * tile.scale, y: tile.y + (y + 0.5) * tile.scale });
    }
}

export function pixelsOf(canvas: Locator): Promise<Pixels> {
    return canvas
        .evaluate((source: HTMLCanvasElement) => {
            const { width, height } = source;
            const copy = new OffscreenCanvas(width, height).getContext('2d');
            copy?.drawImage(source, 0, 0);
            return { width, height, bytes: [...(copy?.getImageData(0, 0, width, height).data ?? [])] };
        })
        .then(({ bytes, ...size }) => ({ left: 0, top: 0, ...size, data: new Uint8ClampedArray(bytes) }));
}

export const test = base.extend<{ room: Room }>({
    room: ({ page, server }, use) => {
        const room = new Room(page, server.url);
        page.on('request', (request) => request.url().startsWith('http') && room.fetched.push(request.url()));
        return use(room);
    },
});
