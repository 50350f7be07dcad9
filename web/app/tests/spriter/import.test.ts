import { expect } from '../fixture.js';
import { cut, test } from '../windows.js';

test.use({ wardrobe: 'game' });

test('offline, each imported character says where it is going, and gets a slot of its own', async ({
    player,
}) => {
    const setup = await player.open({ real_name: 'Alice' });
    const { page } = setup;
    const row = (name: string) => page.getByRole('listitem', { name }).getByRole('button');
    const saved = {
        character1: { version: 3, real_name: 'Dips' },
        character2: { version: 3, real_name: 'Pat' },
    };
    await setup.tab('Spriter').click();
    await setup.tab('Import').click();
    await page.locator('main input[type=file]').setInputFiles({
        name: 'preferences.json',
        mimeType: '',
        buffer: Buffer.from(JSON.stringify(saved)),
    });
    await row('Pat').waitFor();
    await cut(setup);
    await row('Pat').dblclick();
    await row('Dips').click();
    await expect(row('Pat')).toHaveText('Going to slot 2');
    await expect(row('Dips')).toHaveText('Going to slot 3');
    setup.relay.mend();
    await expect(row('Dips')).toHaveText('In slot 3');
    const names = [await setup.saved(1), await setup.saved(2), await setup.saved(3)].map(
        (each) => each.real_name,
    );
    expect(names).toEqual(['Alice', 'Pat', 'Dips']);
});
