import { stopClock } from '../../testing/page.js';
import type { Preferences } from '../src/store/protocol.js';
import { expect, type Setup } from './fixture.js';
import { cut, type Player, test } from './windows.js';

const GREEN = '#588c4c';

const WARDROBES = [
    {
        wardrobe: 'built-in',
        hat: { id: 'beret', name: 'Beret' },
        other: { id: 'cap', name: 'Cap', green: [GREEN, null] },
        issue: { job: 'doctor', hand: 'Right hand', key: 'held_right', item: 'Medkit' },
        held: ['Wrench', 'Toolbox'],
    },
    {
        wardrobe: 'game',
        hat: { id: '/obj/item/clothing/head/cap', name: 'Work Cap' },
        other: {
            id: '/obj/item/clothing/head/cap/cowl',
            name: 'Ceremonial Travelling Cowl (Greyscale)',
            green: GREEN,
        },
        issue: { job: 'cook', hand: 'Right hand', key: 'held_right', item: 'Spoon' },
        held: ['Wand', 'Rod'],
    },
] as const;

async function openLoadout(player: Player, character: Preferences = {}) {
    const setup = await player.open(character);
    await setup.tab('Loadout').click();
    return setup;
}

const hex = ({ page }: Setup) => page.getByRole('textbox', { name: /hex$/ });

for (const { wardrobe, hat, other, issue, held } of WARDROBES) {
    test.describe(`on the ${wardrobe} wardrobe`, () => {
        test.use({ wardrobe });

        test('a hand shows what the job issues, can be emptied, and can have it back', async ({ player }) => {
            const setup = await openLoadout(player, { job: issue.job });
            const hand = setup.tab(issue.hand);
            await hand.click();
            await expect(setup.option('As issued')).toHaveAttribute('aria-selected', 'true');
            await expect(setup.option('None')).toHaveAttribute('aria-selected', 'false');
            await setup.option('None').click();
            await expect(hand).toHaveAttribute('data-empty');
            expect(await setup.saved()).toMatchObject({ [issue.key]: 'None' });
            await setup.option('As issued').click();
            await expect(hand).toHaveAccessibleDescription(issue.item);
            expect(await setup.saved()).not.toHaveProperty(issue.key);
        });

        test('an item keeps its own colour, and does not pass it on', async ({ player }) => {
            const setup = await openLoadout(player);
            for (const [slot, first, second] of [
                ['Hat', hat.name, other.name],
                ['Right hand', ...held],
            ] as const) {
                await setup.tab(slot).click();
                await setup.option(second).click();
                await expect(setup.option(second)).toHaveAttribute('aria-selected', 'true');
                const plain = await hex(setup).inputValue();
                await setup.option(first).click();
                await setup.radio(GREEN).click();
                await setup.option(second).click();
                await setup.saved();
                await expect(hex(setup)).toHaveValue(plain);
                await setup.option('As issued').click();
                await setup.option(first).click();
                await setup.saved();
                await expect(hex(setup)).toHaveValue(GREEN);
            }
            expect(await setup.saved()).toMatchObject({
                loadout_list: { [hat.id]: { greyscale: GREEN } },
                held_right_color: GREEN,
            });
        });

        test('offline, a pick shows as pending, and the colour goes to it', async ({ player }) => {
            const setup = await openLoadout(player, { loadout_list: { [hat.id]: {} } });
            await setup.tab('Hat').click();
            await cut(setup);
            const pick = setup.option(other.name);
            await pick.click();
            await expect(pick).toHaveAttribute('aria-selected', 'true');
            await expect(pick).toHaveAttribute('aria-busy', 'true');
            await expect(setup.tab('Hat')).toHaveAccessibleDescription(other.name);
            await setup.radio(GREEN).click();
            await expect(hex(setup)).toHaveValue(GREEN);
            setup.relay.mend();
            expect((await setup.saved()).loadout_list).toEqual({ [other.id]: { greyscale: other.green } });
            await expect(pick).not.toHaveAttribute('aria-busy');
        });

        test('taking all off leaves what this wardrobe cannot show', async ({ player }) => {
            const setup = await openLoadout(player, {
                loadout_list: { [hat.id]: {}, '/obj/item/elsewhere': {} },
            });
            await setup.button('Take them all off').click();
            await expect(setup.button('Take them all off')).toBeDisabled();
            expect((await setup.saved()).loadout_list).toEqual({ '/obj/item/elsewhere': {} });
        });

        test('the focus stays near a control that goes', async ({ player }) => {
            const setup = await openLoadout(player, { preview_pref: 'naked' });
            const { page } = setup;
            await setup.tab('Hat').click();
            await setup.option(hat.name).click();
            await page.getByRole('button', { name: /show it/ }).press('Enter');
            await expect(setup.radio('Colour')).toBeFocused();

            await setup.option('As issued').click();
            await setup.option(hat.name).click();
            await page.getByRole('slider', { name: 'Colour shade' }).press('Control+z');
            await expect(page.getByRole('listbox')).toBeFocused();
        });
    });
}

test("offline, another slot does not borrow the last character's thumbnails", async ({ player }) => {
    const setup = await player.open({ species: 'lizard' }, { species: 'moth' });
    await setup.drawThumbnails();
    await setup.tab('Loadout').click();
    await expect(setup.tab('Job').locator('img')).toBeVisible();
    await cut(setup);
    await setup.slot(2).click();
    await expect(setup.tab('Job').locator('img')).toBeHidden();
    setup.relay.mend();
    await expect(setup.tab('Job').locator('img')).toBeVisible();
});

test('a double-click on a tile does not pick a colour in the colour bar that rises under it', async ({
    player,
}) => {
    const setup = await openLoadout(player);
    const { page } = setup;
    await page.setViewportSize({ width: 1280, height: 560 });
    await setup.tab('Hat').click();
    await setup.option('Beret').click();
    const shade = page.getByRole('slider', { name: /shade$/ });
    const { x, y } = (await shade.boundingBox()) ?? { x: 0, y: 0 };
    await setup.option('As issued').click();
    await expect(shade).toBeHidden();

    await page.mouse.click(x + 20, y + 10);
    await expect(shade).toBeVisible();
    const picked = await setup.saved();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.move(x + 21, y + 10);
    await page.mouse.up({ clickCount: 2 });
    expect(await setup.saved()).toEqual(picked);

    await page.mouse.click(x + 20, y + 10);
    await expect(setup.button('Default colours')).toBeEnabled();
});

test('a pick shows together with its drawing, or by itself after 12 ms', async ({ player }) => {
    const setup = await openLoadout(player);
    await setup.tab('Hat').click();
    await stopClock(setup.page);
    const renders = await setup.page.locator('main').evaluateHandle((main) => {
        const changed: string[] = [];
        new MutationObserver((records) => {
            changed.push([...new Set(records.map(({ attributeName }) => attributeName))].sort().join());
        }).observe(main, { subtree: true, attributeFilter: ['aria-selected', 'data-drawing'] });
        return changed;
    });
    await setup.option('Beret').click();
    await expect(setup.option('Beret')).toHaveAttribute('aria-selected', 'true');
    expect(await renders.jsonValue()).toEqual(['aria-selected,data-drawing']);

    setup.relay.stall();
    await setup.option('Cap').click();
    await setup.page.clock.runFor(12);
    await expect(setup.option('Cap')).toHaveAttribute('aria-busy', 'true');
});
