// A real checkout in the page: GAME=CHECKOUT scripts/node npm run bench -- game
// It works in a copy made of hard links, and replaces files there, so the checkout is never written to.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { test } from '../../testing/page.js';
import { Server } from '../../testing/server.js';
import { Setup } from '../tests/fixture.js';
import { save } from '../tests/spriter/outpost.js';
import { droppedDuring, spread } from './measure.js';

const { GAME } = process.env;
const SAVES = 10;
const REST_MS = 2500;
const WHEELS = 240;
const MS_A_TICK = 10;

/** The same DMI with its reds inverted. */
function repainted(file: Buffer): Buffer {
    const picture = PNG.sync.read(file);
    for (let i = 0; i < picture.data.length; i += 4) {
        picture.data[i] = 255 - (picture.data[i] ?? 0);
    }
    const start = file.indexOf('zTXtDescription') - 4;
    const description = file.subarray(start, start + 12 + file.readUInt32BE(start));
    const plain = PNG.sync.write(picture);
    const afterHeader = 33;
    return Buffer.concat([plain.subarray(0, afterHeader), description, plain.subarray(afterHeader)]);
}

test('a real checkout', async ({ page }) => {
    test.skip(!GAME, 'GAME names no checkout');
    test.setTimeout(600_000);
    const server = new Server();
    try {
        const game = join(server.folder, 'game');
        execFileSync('cp', ['-al', `${GAME}/.`, game]);
        const setup = new Setup(page, (await server.start('--game', game)).url);
        const character = { species: 'lizard', job: 'Botanist' };
        await setup.open(character, '?tab=loadout');
        await setup.showInFull();
        const listed = await page.request.post(`${server.url}/api/fitting/layers`, { data: { character } });
        const layers: Record<string, string>[] = (await listed.json()).layers;
        const { id, icon = '', source = '' } = layers.find(({ slot }) => slot === 'uniform') ?? {};
        await page.waitForTimeout(REST_MS);

        // Unlike clock time, these mean the same on a busy machine.
        const serverCpuMs = () => {
            const [user, system] = readFileSync(`/proc/${server.pid}/stat`, 'utf8').split(' ').slice(13);
            return (Number(user) + Number(system)) * MS_A_TICK;
        };
        const session = await page.context().newCDPSession(page);
        await session.send('Performance.enable', { timeDomain: 'threadTicks' });
        const pageCpuMs = async () => {
            const { metrics } = await session.send('Performance.getMetrics');
            return 1000 * (metrics.find(({ name }) => name === 'TaskDuration')?.value ?? Number.NaN);
        };

        const timeSaves = async (name: string, file: string, alter: (bytes: Buffer) => Buffer | string) => {
            const original = readFileSync(join(game, file));
            const versions = [alter(original), original];
            const times = new Map<string, number[]>();
            const note = (what: string, ms: number) => times.set(what, [...(times.get(what) ?? []), ms]);
            for (let i = 0; i < SAVES; i++) {
                const watch = await page.evaluateHandle(() => {
                    const painted = (selector: string, attribute: string) =>
                        new Promise<number>((resolve) =>
                            new MutationObserver(() =>
                                requestAnimationFrame(() => setTimeout(() => resolve(Date.now()))),
                            ).observe(document.querySelector(selector) as Element, {
                                subtree: true,
                                attributeFilter: [attribute],
                            }),
                        );
                    const thumbnail = painted('[role=tab][aria-selected=true]:has(img)', 'src');
                    return { both: Promise.all([painted('.lk-preview-stage', 'data-drawing'), thumbnail]) };
                });
                const [serverBefore, pageBefore] = [serverCpuMs(), await pageCpuMs()];
                save(join(game, file), versions[i % 2] ?? '');
                const savedAt = Date.now();
                const [preview, thumbnail] = await watch.evaluate(({ both }) => both);
                note('to the preview', preview - savedAt);
                note('to its thumbnail', thumbnail - savedAt);
                await page.waitForTimeout(REST_MS);
                note("the server's CPU in all", serverCpuMs() - serverBefore);
                note("the page's main thread in all", (await pageCpuMs()) - pageBefore);
            }
            for (const [what, each] of times) {
                console.log(`${name}, ${what}: ${spread(each)}`);
            }
        };
        await timeSaves('a DMI', icon, repainted);
        await timeSaves(
            'a .dm file',
            source.replace(/:\d+$/, ''),
            (code) => `${code}\n${id}\n\tworn_icon_state = "chef"\n`,
        );

        await page.getByRole('listbox').hover();
        const before = await pageCpuMs();
        const dropped = await droppedDuring(page, async () => {
            for (let i = 0; i < WHEELS; i++) {
                await page.mouse.wheel(0, 60);
            }
        });
        const busy = ((await pageCpuMs()) - before) / WHEELS;
        console.log(`scrolling the uniforms: ${dropped}; ${busy.toFixed(1)} ms of the main thread a notch`);
        await page.close();
    } finally {
        await server.remove();
    }
});
