import type { Facing } from '@likeness/preview';
import { expect as baseExpect, type Locator, type Page } from '@playwright/test';
import { type DrawOptions, drawn, remembered } from '../../testing/likeness.js';
import { test as base, skipPainting, startPainting } from '../../testing/page.js';
import { difference } from '../../testing/pictures.js';
import { PreviewDriver } from '../../testing/preview.js';
import type { PageMessage, Preferences, Update } from '../src/store/protocol.js';
import { faultsOf } from './schema.js';

/** Long enough for a busy machine. */
export const expect = baseExpect.configure({ timeout: 20_000 });
export const OFTEN = { intervals: [20, 50, 100] };

const UPKEEP = ['ping', 'describe_slot'];

export function lookOf(character: Preferences) {
    return JSON.parse(remembered(['dress', '-'], character).toString());
}

function saveOverSocket(characters: Preferences[]): Promise<void> {
    return new Promise((resolve) => {
        const socket = new WebSocket(`ws://${location.host}/socket?window=${Date.now()}seed`);
        socket.onopen = () => {
            for (const [i, character] of characters.entries()) {
                const aim = { seq: i + 1, character_slot: i + 1 };
                socket.send(JSON.stringify({ ...aim, action: 'replace_character', params: { character } }));
            }
        };
        socket.onmessage = ({ data }) => JSON.parse(data).ack === characters.length && resolve();
    });
}

/** In the page: holds back its requests for thumbnails, until `Setup.drawThumbnails`. */
function holdThumbnails(): void {
    const wanted = new Promise((resolve) => addEventListener('thumbnails-wanted', resolve));
    const send = fetch;
    window.fetch = (url, init) =>
        url === '/api/fitting/preview' ? wanted.then(() => send(url, init)) : send(url, init);
}

/** Drives the page as a player would, and overhears its socket. */
export class Setup {
    readonly preview: PreviewDriver;
    /** Less what the page sends by itself to keep up. */
    readonly sent: PageMessage[] = [];
    readonly received: Update[] = [];
    #lastSeq = 0;

    constructor(
        readonly page: Page,
        readonly url: string,
    ) {
        this.preview = new PreviewDriver(page.locator('main'));
        page.on('websocket', (socket) => {
            if (!socket.url().endsWith('seed')) {
                this.#lastSeq = 0;
                socket.on('framesent', ({ payload }) => {
                    const message = this.#checked<PageMessage>('message', payload);
                    this.#lastSeq = message.seq ?? this.#lastSeq;
                    this.sent.push(...(UPKEEP.includes(message.action) ? [] : [message]));
                });
                socket.on('framereceived', ({ payload }) =>
                    this.received.push(this.#checked('update', payload)),
                );
            }
        });
    }

    /** So every test holds both ends to the protocol's schema. */
    #checked<Value>(definition: 'message' | 'update', payload: string | Buffer): Value {
        const value = JSON.parse(`${payload}`);
        const faults = faultsOf(definition, value);
        if (faults.length > 0) {
            expect.soft(faults, `${payload}`.slice(0, 200)).toEqual([]);
        }
        return value;
    }

    /** Saves characters in save slots 1 and on, as this page's player. */
    async seed(...characters: Preferences[]): Promise<void> {
        // Any small page of the server's will do to open a socket from.
        await this.page.goto(`${this.url}/healthz`);
        await this.page.evaluate(saveOverSocket, characters);
    }

    /** Opens the page on a character that was saved before. */
    async open(character?: Preferences, query = ''): Promise<void> {
        if (character) {
            await this.seed(character);
        }
        await this.page.addInitScript(holdThumbnails);
        await skipPainting(this.page);
        await this.page.goto(`${this.url}/${query}`);
        await this.preview.canvas.waitFor();
    }

    /** Each edit redraws dozens of thumbnails, so only a test that asks for them gets them. */
    async drawThumbnails(): Promise<void> {
        await this.page.evaluate(() => dispatchEvent(new Event('thumbnails-wanted')));
    }

    /** As a player has it: painted, and with thumbnails. */
    async showInFull(): Promise<void> {
        await startPainting(this.page);
        await this.drawThumbnails();
    }

    drawings() {
        return this.received.flatMap((update) => update.character_preview ?? []);
    }

    async metric(name: string): Promise<number> {
        const text = await (await this.page.request.get(`${this.url}/metrics`)).text();
        const value = new RegExp(`^${name} (\\S+)$`, 'm').exec(text)?.[1];
        expect(value, `the metric ${name}`).toBeDefined();
        return Number(value);
    }

    get slotInUse(): Locator {
        return this.page.locator('.save-slots [aria-current="true"]');
    }

    slot(slot: number): Locator {
        return this.page.locator(`.save-slots [data-slot="${slot}"]`);
    }

    get name(): Locator {
        return this.page.getByRole('textbox', { name: 'Name' });
    }

    button(name: string): Locator {
        return this.page.getByRole('button', { name, exact: true });
    }

    tab(name: string): Locator {
        return this.page.getByRole('tab', { name, exact: true });
    }

    option(name: string): Locator {
        return this.page.getByRole('option', { name, exact: true });
    }

    radio(name: string): Locator {
        return this.page.getByRole('radio', { name, exact: true });
    }

    /** The lamp alone would not do: for a few milliseconds after a pick, the page is as it was. */
    async #isSaved(): Promise<boolean> {
        const word = await this.page.locator('.save-lamp').textContent();
        const ack = this.received.findLast((update) => 'ack' in update)?.ack ?? 0;
        return word === 'Saved' && ack >= this.#lastSeq;
    }

    /** The character that the server has, once the page has nothing left to save. */
    async saved(slot?: number): Promise<Preferences> {
        await expect.poll(() => this.#isSaved(), OFTEN).toBe(true);
        const query = `format=json&slot=${slot ?? (await this.slotInUse.getAttribute('data-slot'))}`;
        return (await this.page.request.get(`${this.url}/api/export?${query}`)).json();
    }

    /** Waits until the canvas is what `likeness draw` draws of this character, in every pixel. */
    async shows(character: Preferences, facing: Facing = 'south', options: DrawOptions = {}): Promise<void> {
        const truth = drawn(lookOf(character), facing, options);
        await expect.poll(async () => difference(await this.preview.pixels(), truth).pixels, OFTEN).toBe(0);
    }
}

/** Each test is a new player. */
export const test = base.extend<{ setup: Setup }>({
    setup: ({ page, server }, use) => use(new Setup(page, server.url)),
});
