import { FACINGS } from '@likeness/preview';
import { drawn } from '../../testing/likeness.js';
import { stopClock } from '../../testing/page.js';
import { difference } from '../../testing/pictures.js';
import { expect, lookOf, OFTEN, test } from './fixture.js';

const LIZARD = { species: 'lizard', job: 'engineer', feature_horns: 'ram' };

test('each height is what the command line draws', async ({ setup }) => {
    await setup.open(LIZARD);
    await setup.drawThumbnails();
    await setup.tab('Body').click();
    const heights = ['Dwarf', 'Shortest', 'Short', 'Medium', 'Tall', 'Taller', 'Tallest'];
    await expect(setup.page.getByRole('radiogroup', { name: 'Height' }).locator('label')).toHaveText(heights);
    for (const height of heights) {
        await setup.radio(height).click();
        await setup.shows({ ...LIZARD, height });
    }
});

test('a body size is what the command line draws, in every facing', async ({ setup }) => {
    const tall = { ...LIZARD, height: 'taller' };
    await setup.open(tall);
    await setup.tab('Body').click();
    for (const [i, size] of [0.8, 1.13, 1.25, 1.5].entries()) {
        await setup.page.getByRole('slider', { name: 'Body size' }).fill(`${size}`);
        await setup.shows({ ...tall, body_size: size }, FACINGS[i]);
        await setup.button('Turn left').click();
    }
});

test('each step of an animation is what the command line draws', async ({ setup, page }) => {
    const synth = { species: 'synth', height: 'tall', body_size: 1.2, preview_pref: 'underwear' };
    // A timer set before the clock is ours would still fire.
    await page.clock.install();
    await setup.open(synth);
    await expect.poll(() => setup.drawings().at(-1)?.animation?.facings.south, OFTEN).toBeTruthy();
    const drawing = setup.drawings().at(-1) as NonNullable<ReturnType<typeof setup.drawings>[0]>;
    await setup.preview.showing(drawing);
    await stopClock(page);
    // A turn starts the animation again.
    await setup.button('Turn left').click();
    await setup.button('Turn right').click();
    const steps = drawing.animation?.facings.south?.[0]?.steps ?? [];
    expect(steps.length).toBeGreaterThan(1);
    let time = 0;
    for (const [, ms] of [...steps, ...steps.slice(0, 1)]) {
        await setup.shows(synth, 'south', { time });
        await page.clock.runFor(ms);
        time += ms;
    }
});

test('the dark is within 4 levels of what the command line draws, at any bloom', async ({ setup }) => {
    const glowing = {
        ...LIZARD,
        preview_pref: 'underwear',
        horns_emissive: true,
        tail_emissive: true,
        body_size: 1.2,
    };
    await setup.open(glowing);
    await setup.button('Lights').click();
    for (const bloom of [2, 5, 0]) {
        await setup.page.getByRole('slider', { name: 'Bloom in the dark' }).fill(`${bloom}`);
        const truth = drawn(lookOf(glowing), 'south', { lights: 'off', bloom });
        await expect
            .poll(async () => difference(await setup.preview.pixels(), truth).rms, OFTEN)
            .toBeLessThan(4);
    }
    await setup.button('Lights').click();
    await setup.shows(glowing);
});
