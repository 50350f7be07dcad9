// The lists of the Traits tab, skins and locked parts, on a game that has them.
import { expect } from './fixture.js';
import { copyOutpost, dmi, gameTest } from './spriter/outpost.js';

const test = gameTest((folder) =>
    copyOutpost(folder, dmi({ hat: [[0, 0, 0], 0, 0, 1, 1] }), '#include "lists.dm"\n'),
);

test("personalities, languages, carried items and skins keep the game's rules", async ({
    setup,
    page,
    game,
}) => {
    const saved = async () => (await page.request.get(`${game.url}/api/export?format=json`)).json();
    const row = (name: string) => page.getByRole('switch', { name, exact: true });
    await setup.open(undefined, '?tab=traits');
    await setup.radio('Personalities').click();
    await row('Bold').click();
    await expect(row('Timid')).toBeDisabled();

    await setup.radio('Languages').click();
    await expect(row('Trade')).toBeChecked();
    await expect(row('Bubble')).toBeDisabled();
    await row('Sign').click();
    await page.getByRole('radiogroup', { name: 'Sign level' }).getByLabel('Understood').click();
    await expect(row('Whistle')).toBeDisabled();

    await setup.radio('Carried').click();
    await row('Lighter').click();
    await row('Coin').click();
    await page.getByRole('combobox', { name: 'Coin skin' }).selectOption('Bent');
    await expect(row('Comb')).toBeDisabled();
    await row('Lighter').click();
    await expect(row('Comb')).toBeEnabled();

    await setup.tab('Loadout').click();
    await setup.tab('Hat').click();
    await setup.option('Work Cap').click();
    await page.getByRole('combobox', { name: 'Work Cap skin' }).selectOption('Hooded');
    await expect.poll(saved).toMatchObject({
        personalities: ['bold'],
        languages: { '/datum/language/trade': 2, '/datum/language/sign': 1 },
        loadout_list: {
            '/obj/item/coin': { reskin: 'Bent' },
            '/obj/item/clothing/head/cap': { reskin: 'Hooded' },
        },
    });
});

const withLockedTail = gameTest((folder) =>
    copyOutpost(
        folder,
        dmi({ hat: [[0, 0, 0], 0, 0, 1, 1] }),
        '/datum/preference/choiced/mutant_choice/tail/init_possible_values()\n\treturn ..() - "Stub"\n',
    ),
);

withLockedTail('a locked part that is worn is named on its button', async ({ setup }) => {
    await setup.open({ feature_tail: 'tails/stub' });
    await expect(setup.tab('Tail')).toHaveAttribute('data-tip', 'Tail: Stub');
});
