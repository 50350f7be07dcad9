// Every other test checks the messages that it overhears: see `Setup`.
import type { Update } from '../src/store/protocol.js';
import { expect, test } from './fixture.js';
import { ACTIONS, faultsOf } from './schema.js';

test('the server knows every action of the schema, and answers within it', async ({ page, server }) => {
    await page.goto(`${server.url}/healthz`);
    const updates = await page.evaluate(
        (actions) =>
            new Promise<Update[]>((resolve) => {
                const heard: Update[] = [];
                const socket = new WebSocket(`ws://${location.host}/socket`);
                socket.onopen = () => {
                    for (const [i, action] of actions.entries()) {
                        socket.send(JSON.stringify({ seq: i + 1, action }));
                    }
                };
                socket.onmessage = ({ data }) => {
                    heard.push(JSON.parse(data));
                    if (heard.at(-1)?.ack === actions.length) {
                        resolve(heard);
                    }
                };
            }),
        ACTIONS,
    );
    expect(updates.flatMap((update) => faultsOf('update', update))).toEqual([]);
    expect(updates.filter(({ refused }) => refused?.message.includes('no action'))).toEqual([]);
    expect(updates.flatMap(Object.keys)).toEqual(
        expect.arrayContaining(['refused', 'undo', 'share', 'pong', 'species_page_sprites']),
    );
});
