// What a player waits for, in Chromium against the real server: scripts/node npm run bench
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { layoutsDuring } from '../../testing/page.js';
import { Server } from '../../testing/server.js';
import { Setup, test } from '../tests/fixture.js';
import { largeWardrobe } from '../tests/wardrobes.js';
import { droppedDuring, spread } from './measure.js';

const MOTH = { species: 'moth', job: 'engineer', height: 'tall', body_size: 1.1 };
const CLICKS = 60;
const MOVES = 240;

test('click to screen', async ({ setup, page }) => {
    await setup.open({ species: 'lizard', job: 'engineer' }, '?tab=loadout');
    await setup.showInFull();
    await page.waitForTimeout(1000);
    const times = await setup.preview.stage.evaluateHandle((stage) => {
        const measured = { canvas: [] as number[], frame: [] as number[] };
        let clicked = 0;
        document.addEventListener('pointerup', ({ timeStamp }) => {
            clicked = timeStamp;
        });
        // A message posted in a frame's callback comes once that frame has been painted.
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => measured.frame.push(performance.now() - clicked);
        new MutationObserver(() => {
            measured.canvas.push(performance.now() - clicked);
            requestAnimationFrame(() => port2.postMessage(0));
        }).observe(stage, { attributeFilter: ['data-drawing'] });
        return measured;
    });
    for (let i = 0; i < CLICKS; i++) {
        await page
            .getByRole('option')
            .nth(1 + (i % 10))
            .hover();
        await page.waitForTimeout(40);
        await page.mouse.down();
        // Clicks fall all through a frame.
        await page.waitForTimeout(40 + ((i * 7) % 17));
        await page.mouse.up();
        await page.waitForTimeout(120);
    }
    const { canvas, frame } = await times.jsonValue();
    console.log(`click to canvas: ${spread(canvas)}\nclick to painted frame: ${spread(frame)}`);
});

test('a pan, with the CPU slowed four times', async ({ setup, page }) => {
    await setup.open({ ...MOTH, species: 'lizard' });
    await setup.showInFull();
    await page.waitForTimeout(1000);
    const session = await page.context().newCDPSession(page);
    await session.send('Emulation.setCPUThrottlingRate', { rate: 4 });
    const moveTo = await setup.preview.press();
    await moveTo(0, 10);
    let dropped = '';
    const layouts = await layoutsDuring(page, async () => {
        dropped = await droppedDuring(page, async () => {
            for (let i = 0; i < MOVES; i++) {
                await moveTo(Math.round(50 * Math.sin(i / 8)), Math.round(50 * Math.cos(i / 8)));
            }
        });
    });
    console.log(`a pan of ${MOVES} moves: ${dropped}, ${layouts} layouts`);
});

test('animation timing', async ({ setup, page }) => {
    await setup.open({ species: 'synth' });
    await setup.showInFull();
    await page.waitForTimeout(1000);
    const paints = await setup.preview.canvas.evaluateHandle((canvas: HTMLCanvasElement) => {
        const times: number[] = [];
        const context = canvas.getContext('2d') as CanvasRenderingContext2D;
        const put = context.putImageData.bind(context);
        context.putImageData = (image: ImageData) => {
            times.push(performance.now());
            put(image, 0, 0);
        };
        return times;
    });
    await setup.preview.stage.press('ArrowLeft');
    await paints.evaluate((times) => times.splice(0));
    await page.keyboard.press('ArrowRight');
    await page.waitForTimeout(20_000);
    const [start = 0, ...later] = await paints.jsonValue();
    const steps = setup.drawings().at(-1)?.animation?.facings.south?.[0]?.steps ?? [];
    let due = start;
    const errors = later.map((time, i) => {
        due += steps[i % steps.length]?.[1] ?? Number.NaN;
        return Math.abs(time - due);
    });
    console.log(`a step's distance from its time: ${spread(errors)}`);
});

test('a list of 5,000', async ({ page }) => {
    const server = new Server();
    try {
        const file = join(server.folder, 'large.json');
        writeFileSync(file, JSON.stringify(largeWardrobe()));
        const setup = new Setup(page, (await server.start('--wardrobe', file)).url);
        await setup.open();
        await setup.showInFull();
        await setup.tab('Crest').click();
        await page.getByRole('listbox').hover();
        await page.waitForTimeout(1000);
        const dropped = await droppedDuring(page, async () => {
            for (let i = 0; i < MOVES; i++) {
                await page.mouse.wheel(0, 60);
            }
        });
        console.log(`scrolling 5,000 thumbnails: ${dropped}`);
        await page.close();
    } finally {
        await server.remove();
    }
});
