// An edit goes to the character on screen, and Undo takes back that edit alone.
import { expect } from './fixture.js';
import { cut, test } from './windows.js';

const ALICE = { real_name: 'Alice' };
const BORIS = { real_name: 'Boris' };

for (const [wardrobe, hair] of [
    ['built-in', 'Crew Cut'],
    ['game', 'Mop'],
] as const) {
    test.describe(`with the ${wardrobe} wardrobe`, () => {
        test.use({ wardrobe });

        test('offline, a change of save slot and an edit show at once, and land where they showed', async ({
            player,
        }) => {
            const tab = await player.open(ALICE, BORIS);
            await cut(tab);
            await tab.slot(2).click();
            await expect(tab.name).toHaveValue('Boris');
            await tab.name.fill('Boris II');
            await tab.option(hair).click();
            await expect(tab.option(hair)).toHaveAttribute('aria-selected', 'true');
            await tab.slot(1).click();
            await expect(tab.option(hair)).toHaveAttribute('aria-selected', 'false');
            await tab.name.fill('Alicia');
            await expect(tab.slot(2)).toHaveAccessibleName('Slot 2: Boris II');
            tab.relay.mend();
            expect(await tab.saved(1)).toEqual({ character: 1, real_name: 'Alicia' });
            expect(await tab.saved(2)).toEqual({
                character: 1,
                real_name: 'Boris II',
                hairstyle_name: expect.any(String),
            });
        });

        test('each window keeps its save slot, and undoes only its own change', async ({ player }) => {
            const first = await player.open(ALICE, BORIS);
            const second = await player.open();
            await first.option(hair).click();
            await second.name.fill('Alicia');
            await second.slot(2).click();
            await expect(first.name).toHaveValue('Alicia');
            await first.button('Undo').click();
            expect(await first.saved(1)).toEqual({ character: 1, real_name: 'Alicia' });

            await cut(first);
            await first.button('Randomise').click();
            await player.restart();
            first.relay.mend();
            expect(await first.saved(1)).toHaveProperty('species');
            expect(await second.saved(2)).toEqual({ character: 1, ...BORIS });
            await first.page.reload();
            await expect(first.slotInUse).toHaveAccessibleName('Slot 1: Alicia');
            await expect(second.slotInUse).toHaveAccessibleName('Slot 2: Boris');
        });

        test('a link opens in its own window, without what is private or not shown', async ({ player }) => {
            const unseen = { medical_record: 'Bees', exploitable_info: 'Debts', job: 'From Another Game' };
            const first = await player.open({ ...ALICE, ...unseen, hairstyle_name: hair });
            await expect(first.button('1 not shown')).toBeVisible();
            await first.button('Share').click();
            await first.button('Copy a link').click();
            const link = new URL(await first.page.getByRole('textbox', { name: 'Link' }).inputValue());
            const second = await player.open();
            await second.open(undefined, link.search);
            await expect(second.slotInUse).toHaveAccessibleName('Slot 2: Alice');
            await expect(second.option(hair)).toHaveAttribute('aria-selected', 'true');
            expect(JSON.stringify(await second.saved())).not.toMatch(/Bees|Debts|Another/);
            await expect(first.slotInUse).toHaveAccessibleName('Slot 1: Alice');
            await second.button('Undo').click();
            await expect(first.slot(2)).toHaveCount(0);
            expect(await first.saved()).toMatchObject(unseen);
        });
    });
}

test('an emptied save slot comes back, from the message or the toolbar, wherever the window has gone', async ({
    player,
}) => {
    const tab = await player.open(ALICE, BORIS, { real_name: 'Carol' });
    await tab.slot(3).click();
    await tab.name.fill('Caroline');
    for (const place of ['.messages', '.tools']) {
        await tab.slot(2).click();
        await tab.button('Empty this save slot').click();
        await tab.slot(3).click();
        await expect(tab.slot(2)).toHaveCount(0);
        await tab.page.locator(place).getByRole('button', { name: 'Undo' }).click();
        await expect(tab.slotInUse).toHaveAccessibleName('Slot 2: Boris');
        expect(await tab.saved(2)).toMatchObject(BORIS);
        expect(await tab.saved(3)).toMatchObject({ real_name: 'Caroline' });
    }
});

test('an edit that waited does not land on a character that another window put there', async ({ player }) => {
    const first = await player.open(ALICE);
    const second = await player.open();
    await cut(first);
    await first.button('New character').click();
    await first.name.fill('Dan');
    await second.button('New character').click();
    await second.name.fill('Carol');
    await second.saved();
    first.relay.mend();
    await expect(first.page.getByRole('alert').filter({ hasText: 'another character' })).toBeVisible();
    expect(await first.saved(2)).toMatchObject({ real_name: 'Carol' });
});

test('a connection that stalls is noticed, and the page asks before it is left', async ({ player }) => {
    const tab = await player.open(ALICE);
    tab.relay.stall();
    await tab.name.click();
    await tab.name.fill('Alicia');
    await expect(tab.page.getByRole('alert')).toContainText('Reconnecting');
    const asked = tab.page.waitForEvent('dialog');
    await tab.page.close({ runBeforeUnload: true });
    expect((await asked).type()).toBe('beforeunload');
    await (await asked).dismiss();
    tab.relay.mend();
    expect(await tab.saved()).toMatchObject({ real_name: 'Alicia' });
});

test('offline, a cap picked over a beret shows, and takes the colour', async ({ player }) => {
    const tab = await player.open({ loadout_list: { beret: {} } });
    await tab.tab('Loadout').click();
    await tab.page.getByRole('searchbox').fill('cap');
    await cut(tab);
    const cap = tab.option('Cap');
    await cap.click();
    await expect(cap).toHaveAttribute('aria-selected', 'true');
    await tab.page.getByRole('textbox', { name: / hex$/ }).fill('#00aa00');
    tab.relay.mend();
    expect(Object.entries((await tab.saved()).loadout_list as object)).toEqual([
        ['cap', { greyscale: expect.anything() }],
    ]);
    expect(JSON.stringify(await tab.saved())).toContain('#00aa00');
});

test("a new character does not get the colours of its save slot's last one", async ({ player }) => {
    const tab = await player.open({ loadout_list: { cap: { greyscale: '#00aa00' } } });
    await tab.tab('Loadout').click();
    await tab.page.getByRole('searchbox').fill('cap');
    await expect(tab.option('Cap')).toHaveAttribute('aria-selected', 'true');
    await tab.button('Empty this save slot').click();
    await tab.saved();
    await tab.option('Cap').click();
    expect((await tab.saved()).loadout_list).toEqual({ cap: {} });
});

test("offline, one character's body scan is not used for another", async ({ player }) => {
    const tab = await player.open(ALICE, { species: 'lizard' });
    const scanned = tab.page.locator('.rooms[data-scanned]');
    await tab.tab('Augments+').click();
    await expect(scanned).toHaveCount(1);
    await cut(tab);
    await tab.slot(2).click();
    await expect(scanned).toHaveCount(0);
    await tab.slot(1).click();
    await expect(scanned).toHaveCount(1);
});

test('Randomise can be undone though its answer was lost, and so can bloom', async ({ player }) => {
    const tab = await player.open(ALICE);
    const watcher = await player.open();
    tab.relay.deafen();
    await tab.button('Randomise').click();
    await expect.poll(() => watcher.saved()).toHaveProperty('species');
    tab.relay.mend();
    await tab.saved();
    await tab.button('Undo').click();
    expect(await tab.saved()).toEqual({ character: 1, ...ALICE });

    const blooms = () => watcher.received.flatMap((update) => update.game_preferences?.emissive_bloom ?? []);
    await tab.button('Lights').click();
    await tab.page.getByRole('slider', { name: 'Bloom' }).press('End');
    await tab.button('Undo').click();
    await tab.button('Redo').click();
    await expect.poll(blooms).toEqual([2, 5, 2, 5]);
});

test('an export while offline is refused, and does not start later', async ({ player }) => {
    const tab = await player.open(ALICE);
    let downloads = 0;
    tab.page.on('download', () => downloads++);
    await cut(tab);
    await tab.button('Share').click();
    await tab.button('Save PNG').click();
    await expect(tab.page.getByRole('alert').filter({ hasText: 'could not be exported' })).toBeVisible();
    tab.relay.mend();
    await tab.saved();
    const [download] = await Promise.all([
        tab.page.waitForEvent('download'),
        tab.button('Save JSON').click(),
    ]);
    expect([download.suggestedFilename(), downloads]).toEqual(['Alice.json', 1]);
});

test('on a phone the save slot in use is in view', async ({ player }) => {
    const tab = await player.open(...Array.from({ length: 10 }, (_, i) => ({ real_name: `Crew ${i + 1}` })));
    await tab.page.setViewportSize({ width: 360, height: 700 });
    await tab.slot(10).click();
    await tab.saved();
    await tab.page.reload();
    await expect(tab.slot(10)).toBeInViewport({ ratio: 1 });
});
