// A player with several windows, each on a connection of its own. The console is left alone: the browser logs each
// failed connection there.
import { join } from 'node:path';
import { test as base, Server } from '../../testing/server.js';
import type { Preferences } from '../src/store/protocol.js';
import { expect, Setup } from './fixture.js';
import { writeGame } from './game.js';
import { Relay } from './relay.js';

export type Window = Setup & { relay: Relay };

export interface Player {
    server: Server;
    restart(): Promise<void>;
    /** The first window saves `characters` in save slots 1 and on, and starts at save slot 1. */
    open(...characters: Preferences[]): Promise<Window>;
}

export const test = base.extend<{ player: Player; wardrobe: 'built-in' | 'game' }>({
    wardrobe: ['built-in', { option: true }],
    player: async ({ context, wardrobe }, use) => {
        const errors: Error[] = [];
        const relays: Relay[] = [];
        const server = new Server();
        const game = join(server.folder, 'game');
        if (wardrobe === 'game') {
            writeGame(game);
        }
        const options = wardrobe === 'game' ? ['--game', game] : [];
        await server.start(...options);
        await use({
            server,
            async restart() {
                await server.stop('SIGKILL');
                await server.start(...options);
            },
            async open(...characters) {
                const page = await context.newPage();
                const relay = await new Relay().start(server.url);
                relays.push(relay);
                page.on('pageerror', (error) => errors.push(error));
                const setup = new Setup(page, relay.url);
                if (characters.length > 0) {
                    await setup.seed(...characters);
                }
                await setup.open();
                // The other save slots' faces come once they have been fetched ahead.
                await expect(page.locator('.save-slots [data-slot]:not(:has(canvas))')).toHaveCount(0);
                return Object.assign(setup, { relay });
            },
        });
        await context.close();
        for (const relay of relays) {
            relay.close();
        }
        await server.remove();
        expect(errors).toEqual([]);
    },
});

export async function cut({ relay, page }: Window): Promise<void> {
    relay.cut();
    await expect(page.locator('.save-lamp')).toHaveText('Offline');
}
