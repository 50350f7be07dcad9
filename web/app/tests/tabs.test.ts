import { stopClock } from '../../testing/page.js';
import { colorAt } from '../../testing/pictures.js';
import { expect, OFTEN, test } from './fixture.js';

test('turning, zooming, panning and changing the floor draw nothing on the server', async ({
    setup,
    page,
}) => {
    await page.clock.install();
    await setup.open({ hairstyle_name: 'crew', job: 'chef' });
    await setup.drawThumbnails();
    await setup.tab('Hair').click();
    await setup.option('Crew Cut').locator('img').waitFor();
    await expect(page.locator('.tile-picture:empty')).toHaveCount(0);
    await stopClock(page);
    const { preview } = setup;
    const [fitted, sent, drawings] = [await preview.tile(), setup.sent.length, setup.drawings().length];
    const jobs = await setup.metric('likeness_jobs_total');
    const requests: string[] = [];
    page.on('request', (request) => request.url().startsWith('http') && requests.push(request.url()));

    await preview.drag([45, 0]);
    await expect(preview.stage).toHaveAttribute('data-facing', 'east');
    await setup.button('Turn left').click();
    await expect(preview.stage).toHaveAttribute('data-facing', 'south');
    await preview.drag([0, 20], [24, 30]);
    expect(await preview.tile()).toEqual({ ...fitted, x: fitted.x + 24, y: fitted.y + 30 });
    await preview.wheel(-200);
    await expect.poll(async () => (await preview.tile()).scale).toBe(fitted.scale + 2);
    await preview.stage.dblclick();
    await expect.poll(() => preview.tile()).toEqual(fitted);
    const moveTo = await preview.press();
    await page.clock.runFor(300);
    await moveTo(30, 0);
    await page.mouse.up();
    expect(await preview.tile()).toEqual({ ...fitted, x: fitted.x + 30 });
    await preview.stage.press('Home');
    expect(setup.sent).toHaveLength(sent);

    const corner = async () => colorAt(await preview.screenPixels(), 3, 16)[0];
    await setup.radio('Black').click();
    await expect.poll(corner, OFTEN).toBeLessThan(40);
    await setup.radio('White').click();
    await expect.poll(corner, OFTEN).toBeGreaterThan(215);
    expect(await setup.saved()).toMatchObject({ background_state: 'white' });
    await page.clock.runFor(1000);
    expect(requests).toEqual([]);
    expect(setup.drawings()).toHaveLength(drawings);
    expect(await setup.metric('likeness_jobs_total')).toBe(jobs);

    await setup.radio('Naked').click();
    await expect.poll(() => setup.metric('likeness_jobs_total'), OFTEN).toBe(jobs + 1);
});

test('the tabs share one drawing, one turn and one light switch', async ({ setup, page }) => {
    await setup.open({ species: 'lizard' });
    await setup.button('Turn right').click();
    await setup.button('Lights').click();
    await expect
        .poll(() => setup.sent.at(-1))
        .toEqual({ action: 'character_preview_lights', params: { off: true } });
    const dark = await setup.preview.pixels();
    for (const [name, motif] of Object.entries({
        Loadout: 'mirror',
        Species: 'chamber',
        Character: 'portrait',
    })) {
        await setup.tab(name).click();
        await expect(page.locator(`[data-motif="${motif}"]`)).toHaveAttribute('data-lights', 'off');
        await expect(setup.preview.stage).toHaveAttribute('data-facing', 'east');
        expect(await setup.preview.pixels()).toEqual(dark);
    }
    await setup.tab('Loadout').click();
    await page.reload();
    await expect(setup.tab('Loadout')).toHaveAttribute('aria-selected', 'true');
    await setup.shows({ species: 'lizard' });
});

test('a loadout item that takes the place of another is drawn once', async ({ setup }) => {
    await setup.open({ loadout_list: { jumpskirt: {} } }, '?tab=loadout');
    const [sent, drawings] = [setup.sent.length, setup.drawings().length];
    await setup.option('Jumpsuit').click();
    await setup.shows({ loadout_list: { jumpsuit: {} } });
    expect((await setup.saved()).loadout_list).toEqual({ jumpsuit: {} });
    expect(setup.sent).toHaveLength(sent + 1);
    expect(setup.drawings()).toHaveLength(drawings + 1);
});

test('the loadout is searched across its slots, coloured and taken off', async ({ setup, page }) => {
    await setup.open(undefined, '?tab=loadout');
    await setup.tab('Job').click();
    await setup.option('Engineer').click();
    await page.getByRole('searchbox').fill('jumpskirt');
    await expect(page.getByRole('heading', { name: 'All slots' })).toBeVisible();
    await setup.option('Jumpskirt').click();
    await expect(setup.tab('Uniform')).toHaveAttribute('aria-selected', 'true');
    await setup.radio('Rose').click();
    await setup.radio('Secondary').click();
    await page.getByRole('textbox', { name: 'Secondary hex' }).fill('#00ff00');
    await setup.tab('Right hand').click();
    await setup.option('Wrench').click();
    const loadout_list = { jumpskirt: { greyscale: '#d86c88#00ff00' } };
    await setup.shows({ job: 'engineer', loadout_list, held_right: 'wrench' });

    await setup.tab('Uniform').click();
    await setup.option('As issued').click();
    await setup.shows({ job: 'engineer', held_right: 'wrench' });
    await setup.button('Take them all off').click();
    await setup.shows({ job: 'engineer' });
});

test('a species is inspected first, and taken by its own button', async ({ setup, page }) => {
    await setup.open({ job: 'chef' }, '?tab=species');
    await setup.drawThumbnails();
    await setup.shows({ job: 'chef' });
    await setup.radio('Beastfolk').click();
    await expect(page.getByRole('option')).toHaveText(['Lizard', 'Moth']);
    await page.getByRole('searchbox').fill('humanoid cent');
    await expect(page.getByRole('option')).toHaveText(['Centaur']);
    await setup.option('Centaur').click();
    await setup.radio('Bare').click();
    await setup.shows({ species: 'centaur', preview_pref: 'naked' });
    expect(await setup.saved()).not.toHaveProperty('species');
    await setup.button('Become Centaur').click();
    await setup.shows({ species: 'centaur', job: 'chef' });
    await expect(setup.button('Your species')).toBeDisabled();
});

test('the turntable turns the species preview alone', async ({ setup, page }) => {
    await setup.open(undefined, '?tab=species');
    await stopClock(page);
    await setup.button('Turntable').click();
    for (const facing of ['west', 'north']) {
        await page.clock.runFor(650);
        await expect(setup.preview.stage).toHaveAttribute('data-facing', facing);
    }
    await setup.tab('Character').click();
    await expect(setup.preview.stage).toHaveAttribute('data-facing', 'south');
});

test('a species that glows does so when it is inspected in the dark', async ({ setup }) => {
    await setup.open(undefined, '?tab=species');
    await setup.button('Lights').click();
    await setup.option('Ethereal').click();
    await setup.radio('Bare').click();
    const chest = async () => colorAt(await setup.preview.pixels(), 15, 15)[1];
    await expect.poll(chest, OFTEN).toBeGreaterThan(150);
    await setup.option('Lizard').click();
    await expect.poll(chest, OFTEN).toBeLessThan(100);
});

test('a change of species names the choices that it resets, and offers them back', async ({
    setup,
    page,
}) => {
    const picked = { hairstyle_name: 'afro', feature_horns: 'ram', job: 'chef' };
    await setup.open(picked, '?tab=species');
    await setup.option('Lizard').click();
    await setup.button('Become Lizard').click();
    await expect(page.locator('.messages')).toContainText('Hair, Horns');
    await page.locator('.messages').getByRole('button', { name: 'Undo' }).click();
    expect(await setup.saved()).toEqual({ character: 1, ...picked });
});
