import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { drawn, likeness } from '../../../testing/likeness.js';
import { Server } from '../../../testing/server.js';
import { expect } from '../fixture.js';
import { cyborg, Room, test } from './room.js';

const source = (path: string) => new URL(`../../../../${path}`, import.meta.url);

test("the manual's finish goes from its art source to the picker and the editor", async ({ page }) => {
    const manual = readFileSync(source('docs/augments.md'), 'utf8');
    const [art = '', entry = ''] = [...manual.matchAll(/^```\w*\n(.*?)^```/gms)].map((block) => block[1]);
    const server = new Server();
    const own = (path: string) => join(server.folder, path);
    mkdirSync(own('art'));
    for (const name of ['inks.art', 'anatomy.art', 'finish_inks.art']) {
        copyFileSync(source(`wardrobe/art/${name}`), own(`art/${name}`));
    }
    writeFileSync(own('art/finish_sentry.art'), art);
    writeFileSync(own('wardrobe.json'), entry);
    const wardrobe = ['--wardrobe', own('wardrobe.json')];
    const picture = (more = {}) => {
        const look = likeness(['dress', '-', ...wardrobe], cyborg({ 'Left Arm': 'Sentry' }, more));
        return drawn(JSON.parse(look.toString()), 'south', { root: server.folder });
    };
    try {
        likeness(['wardrobe', 'build', own('art'), '-o', own('icons')]);
        likeness(['wardrobe', 'check', ...wardrobe]);
        const room = new Room(page, (await server.start(...wardrobe)).url);
        await room.enter(cyborg({ 'Left Arm': 'None' }));
        await room.row('Left Arm finish').click();
        await room.option('Sentry, recolourable').hover();
        await room.showsPixels(picture());
        await room.tile('Sentry').click();
        await room.button('Left Arm colours').click();
        await expect(page.locator('.channel .caption')).toHaveText([/^Plate/, /^Cuff/, /^Joint/, /^Lamp/]);
        await room.button('Night Watch').click();
        await room.showsPixels(
            picture({ augment_limb_colors: { 'Left Arm': '#484858#c03838#202028#ff8820' } }),
        );
    } finally {
        await page.goto('about:blank');
        await server.remove();
    }
});
