// The rooms on a game's wardrobe, whose augments have limbs of their own.
import { drawn, likeness } from '../../../testing/likeness.js';
import type { Preferences } from '../../src/store/protocol.js';
import { expect } from '../fixture.js';
import { test as base } from '../game.js';
import { Room } from './room.js';

const CYBORG_ARM = { augments: { 'Left Arm': '/datum/augment_item/l_arm' } };

const test = base.extend<{ room: Room; showsWith(more: Preferences): Promise<void> }>({
    room: ({ page, game }, use) => use(new Room(page, game.url)),
    showsWith: ({ room, game }, use) =>
        use((more) => {
            const look = likeness(['dress', '-', '--game', game.folder], { preview_pref: 'naked', ...more });
            return room.showsPixels(drawn(JSON.parse(look.toString()), 'south', { root: game.folder }));
        }),
});

test("a game's limb is seen, tried on and installed, then given a brand and a finish, and painted", async ({
    room,
    page,
    showsWith,
}) => {
    await room.enter({ preview_pref: 'naked' });
    await room.sheetsLoaded();
    await room.row('Left Arm augment').click();
    await expect(room.tile('Cyborg left arm').locator('canvas')).toBeVisible();
    await room.tile('Cyborg left arm').hover();
    await showsWith(CYBORG_ARM);
    await room.tile('Cyborg left arm').click();
    await room.saved();
    await room.scanned();

    await room.row('Left Arm finish').dblclick({ delay: 60 });
    for (const style of ['Brass', 'Merc']) {
        await room.tile(style).hover();
        await showsWith({ ...CYBORG_ARM, augment_limb_styles: { 'Left Arm': style } });
    }
    await room.tile('Merc').click();
    await room.button('Left Arm colours').click();
    await page.getByRole('radio', { name: '#3c68c0' }).first().click();
    await page.mouse.click(640, 300);
    await room.button('Apply').click();
    const saved = await room.saved();
    expect(saved.augment_limb_colors).toEqual({ 'Left Arm': expect.stringMatching(/^#3c68c0/) });
    await showsWith(saved);
});

test("the built-in wardrobe's choices are named as hidden, and outlast a game's marking", async ({
    room,
    page,
}) => {
    const heart = { id: 'heart', color: '#58c878' };
    await room.enter({ augments: { 'Left Leg': 'peg' }, body_markings: { chest: [heart] } });
    await expect(room.button('Left Leg augment: Hidden: peg')).toBeVisible();
    await room.tab('Markings').click();
    await expect(page.locator('[data-card="chest"]')).toContainText('Hidden: heart');
    await room.button('Add a marking to Chest').dblclick({ delay: 60 });
    await room.tile('Bib').click();
    expect((await room.saved()).body_markings).toEqual({ chest: [heart, { id: 'body_marking/bib' }] });
    await room.button('Remove').dblclick({ delay: 60 });
    expect((await room.saved()).body_markings).toEqual({ chest: [heart] });
});
