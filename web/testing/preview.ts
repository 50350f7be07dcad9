// Drives and reads a preview on any page, as a player would.
import { blank, type Drawing, offsetOf, type Pixels, type Point, TILE } from '@likeness/preview';
import type { Locator, Page } from '@playwright/test';
import { startPainting } from './page.js';
import { colorAt, decodePng } from './pictures.js';

export class PreviewDriver {
    readonly page: Page;
    readonly stage: Locator;
    readonly canvas: Locator;

    constructor(within: Locator) {
        this.page = within.page();
        this.stage = within.locator('.lk-preview-stage');
        this.canvas = within.locator('.lk-preview-character');
    }

    async showing({ id }: Pick<Drawing, 'id'>): Promise<void> {
        await this.stage.and(this.page.locator(`[data-drawing="${id}"]`)).waitFor();
    }

    /** The character's canvas, with the tile's top left corner at (0, 0). */
    async pixels(): Promise<Pixels> {
        const { bytes, ...area } = await this.canvas.evaluate((canvas: HTMLCanvasElement) => {
            const { width, height, dataset } = canvas;
            const copy = new OffscreenCanvas(width, height).getContext('2d');
            copy?.drawImage(canvas, 0, 0);
            const bytes = copy?.getImageData(0, 0, width, height).data.join() ?? '';
            return { left: -Number(dataset.tileLeft), top: -Number(dataset.tileTop), width, height, bytes };
        });
        return { ...area, data: Uint8ClampedArray.from(bytes.split(','), Number) };
    }

    /** Where the tile's top left corner is on the stage, and how large a pixel is, as the browser has it. */
    tile(): Promise<Point & { scale: number }> {
        return this.canvas.evaluate((canvas: HTMLCanvasElement) => {
            const box = canvas.getBoundingClientRect();
            const stage = canvas.closest('.lk-preview-stage')?.getBoundingClientRect() ?? box;
            const scale = box.width / canvas.width;
            return {
                x: box.left - stage.left + Number(canvas.dataset.tileLeft) * scale,
                y: box.top - stage.top + Number(canvas.dataset.tileTop) * scale,
                scale,
            };
        });
    }

    /** The tile as the screen shows it, floor and all, from the middle of each of its pixels. */
    async screenPixels(): Promise<Pixels> {
        await startPainting(this.page);
        const { x, y, scale } = await this.tile();
        const screen = decodePng(await this.stage.screenshot({ scale: 'css' }));
        const tile = blank({ left: 0, top: 0, width: TILE, height: TILE });
        for (let row = 0; row < TILE; row++) {
            for (let column = 0; column < TILE; column++) {
                const color = colorAt(
                    screen,
                    Math.floor(x + (column + 0.5) * scale),
                    Math.floor(y + (row + 0.5) * scale),
                );
                tile.data.set(color, offsetOf(tile, column, row));
            }
        }
        return tile;
    }

    /** A point of the stage, by default its middle, in the viewport. */
    async point(at?: Point): Promise<Point> {
        const box = await this.stage.boundingBox();
        if (!box) {
            throw new Error('the preview is not shown');
        }
        return { x: box.x + (at?.x ?? box.width >> 1), y: box.y + (at?.y ?? box.height >> 1) };
    }

    /** Presses in the middle. The returned function moves to a point measured from there. */
    async press(): Promise<(x: number, y: number, steps?: number) => Promise<void>> {
        const start = await this.point();
        await this.page.mouse.move(start.x, start.y);
        await this.page.mouse.down();
        return (x, y, steps = 1) => this.page.mouse.move(start.x + x, start.y + y, { steps });
    }

    /** A press held for 0.3 s pans, so tests stop the page's clock to drag sideways on a busy machine. */
    async drag(...path: [x: number, y: number][]): Promise<void> {
        const moveTo = await this.press();
        for (const [x, y] of path) {
            await moveTo(x, y);
        }
        await this.page.mouse.up();
    }

    async wheel(deltaY: number): Promise<void> {
        const { x, y } = await this.point();
        await this.page.mouse.move(x, y);
        await this.page.mouse.wheel(0, deltaY);
    }

    /** Puts fingers down, moves them and lifts them. Each moment lists their points, from the middle. */
    async touch(...moments: [x: number, y: number][][]): Promise<void> {
        const middle = await this.point();
        const session = await this.page.context().newCDPSession(this.page);
        for (const [i, fingers] of moments.entries()) {
            const touchPoints = fingers.map(([x, y], id) => ({ x: middle.x + x, y: middle.y + y, id }));
            await session.send('Input.dispatchTouchEvent', {
                type: i ? 'touchMove' : 'touchStart',
                touchPoints,
            });
        }
        await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
        await session.detach();
    }
}
