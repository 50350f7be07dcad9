import { expect, test } from './fixture.js';

test('hair is found by search, worn, dyed and taken off', async ({ setup, page }) => {
    await setup.open();
    await setup.drawThumbnails();
    await page.getByRole('searchbox').fill(' CUT crew');
    await expect(page.getByRole('option')).toHaveText(['Crew Cut']);
    await expect(setup.option('Crew Cut').locator('img')).toBeVisible();
    await setup.option('Crew Cut').click();
    await setup.radio('#4c84cc').click();
    await setup.shows({ hairstyle_name: 'crew', hair_color: '#4c84cc' });

    await setup.tab('Hair dye').click();
    await setup.option('Short Fade').click();
    await page.getByRole('textbox', { name: 'Colour hex' }).fill('FF8800');
    const dyed = { hair_color: '#4c84cc', hair_gradient: 'short_fade', hair_gradient_color: '#ff8800' };
    await setup.shows({ hairstyle_name: 'crew', ...dyed });

    await setup.tab('Hair').click();
    await page.getByRole('searchbox').fill('no such hair');
    await expect(page.getByText('Nothing matches.')).toBeVisible();
    await page.getByRole('searchbox').clear();
    await setup.option('None').click();
    await setup.shows({});
});

test('a colour follows the picker while it is dragged, and undoes as one step', async ({ setup, page }) => {
    const start = { hairstyle_name: 'crew', hair_color: '#ff0000' };
    await setup.open(start);
    const field = page.getByRole('slider', { name: 'Colour shade' });
    const { x, y, width, height } = (await field.boundingBox()) ?? { x: 0, y: 0, width: 0, height: 0 };
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x - 10, y - 10, { steps: 8 });
    await setup.shows({ ...start, hair_color: '#ffffff' });
    await page.mouse.move(x + width + 10, y + height + 10, { steps: 8 });
    await setup.shows({ ...start, hair_color: '#000000' });
    await page.mouse.up();
    await setup.button('Undo').click();
    await setup.shows(start);
    await expect(setup.button('Undo')).toBeDisabled();
});

test('one colour of a part changes, and the others go on following the skin', async ({ setup, page }) => {
    const lizard = { species: 'lizard', preview_pref: 'naked' };
    await setup.open(lizard);
    await setup.tab('Tail').click();
    await setup.radio('Secondary').click();
    await page.getByRole('textbox', { name: 'Secondary hex' }).fill('#f0f');
    await page.keyboard.press('Enter');
    await page.getByRole('switch', { name: 'Glow' }).click();
    await setup.tab('Skin').click();
    await setup.option('Ember').click();
    const ember = { ...lizard, mutant_colors_color: ['#d0553f', '#f6cf94', '#5a3438'] };
    await setup.button('Turn right').click();
    await setup.shows({ ...ember, tail_color: [null, '#ff00ff'] }, 'east');
    expect(await setup.saved()).toMatchObject({ tail_emissive: true });

    await setup.tab('Tail').click();
    await setup.button('Default colours').click();
    await setup.shows(ember, 'east');
});

test('body, skin, eyes and underwear are chosen, and a hidden choice can be shown', async ({
    setup,
    page,
}) => {
    await setup.open({ species: 'felinid' });
    await setup.tab('Body').click();
    for (const name of ['They', 'Feminine', 'Muscular', 'Digitigrade']) {
        await setup.radio(name).click();
    }
    await setup.tab('Skin').click();
    await setup.option('Peach').click();
    await setup.tab('Eyes').click();
    await setup.option('Lashes').click();
    await setup.radio('Odd eye').click();
    await setup.radio('#b03c3c').click();
    await setup.tab('Underwear').click();
    await setup.option('Boxers').click();
    await page.getByRole('button', { name: /show it/ }).click();
    const chosen = {
        species: 'felinid',
        gender: 'plural',
        body_type: 'female',
        muscle_size: 'muscular',
        digitigrade_legs: true,
        skin_tone: 'caucasian2',
        eye_style: 'lashes',
        heterochromatic: '#b03c3c',
        underwear: 'boxers',
    };
    await setup.shows({ ...chosen, preview_pref: 'underwear' });
    await setup.radio('Naked').click();
    await setup.shows({ ...chosen, preview_pref: 'naked' });
    expect(await setup.saved()).toMatchObject(chosen);
});

test('a name made of HTML shows as text', async ({ setup, page }) => {
    const name = '<img src=x onerror=alert(1)><b>"Bo"</b>';
    await setup.open();
    await page.getByRole('textbox', { name: 'Name' }).pressSequentially(name);
    expect(await setup.saved()).toMatchObject({ real_name: name });
    await page.reload();
    await expect(page.getByRole('textbox', { name: 'Name' })).toHaveValue(name);
    await setup.button(`Slot 1: ${name}`).hover();
    await expect(page.getByRole('tooltip')).toHaveText(`Slot 1: ${name}`);
    await expect(page.locator('b, img[src="x"]')).toHaveCount(0);
});

test('slots keep their own characters, and undo goes to the one that it changes', async ({ setup, page }) => {
    const moth = { species: 'moth', real_name: 'Luna', feature_wings: 'None' };
    await setup.open(moth);
    await setup.button('New character').click();
    await setup.shows({});
    await setup.option('Crew Cut').click();
    await setup.button('Slot 1: Luna').click();
    await setup.shows(moth);
    await expect(page.locator('.save-slots canvas')).toHaveCount(2);

    await setup.button('Empty this save slot').click();
    await setup.shows({});
    await page.keyboard.press('Control+z');
    await setup.shows(moth);
    await page.keyboard.press('Control+z');
    await setup.shows({});
    await expect(setup.slotInUse).toHaveAttribute('data-slot', '2');
});

test('undo and redo walk the changes, by button and by key', async ({ setup, page }) => {
    await setup.open({ underwear: 'None' });
    await setup.option('Crew Cut').click();
    await setup.radio('Naked').click();
    await page.keyboard.press('Control+z');
    await setup.shows({ hairstyle_name: 'crew' });
    await page.keyboard.press('Control+z');
    await setup.shows({});
    await page.keyboard.press('Control+Shift+z');
    await setup.button('Redo').click();
    await setup.shows({ hairstyle_name: 'crew', preview_pref: 'naked' });

    await setup.button('Undo').click();
    await setup.radio('Underwear').click();
    await setup.shows({ hairstyle_name: 'crew', preview_pref: 'underwear' });
    await expect(setup.button('Redo')).toBeDisabled();
});

test('randomising keeps what is locked, and the locks last', async ({ setup, page }) => {
    const kept = { species: 'felinid', hairstyle_name: 'crew', hair_color: '#123456', real_name: 'Kit' };
    await setup.open(kept);
    await setup.button('Keep when randomising').click();
    await setup.button('Locks').click();
    await setup.button('Species').click();
    await page.reload();
    const seen = new Set<string>();
    for (let roll = 0; roll < 4; roll++) {
        await setup.button('Randomise').click();
        const character = await setup.saved();
        expect(character).toMatchObject(kept);
        seen.add(JSON.stringify(character));
    }
    expect(seen.size).toBe(4);
});

test('as a lizard, the skin, parts and eyes that are seen stay when they are locked', async ({ setup }) => {
    const seen = () => {
        const view = setup.received.findLast((update) => update.view)?.view;
        const slots = ['tail', 'snout', 'horns', 'frills', 'wings', 'antennae', 'eyes'];
        return [view?.skin, ...slots.map((slot) => [view?.slots[slot]?.id, view?.slots[slot]?.colors])];
    };
    await setup.open({ species: 'lizard' });
    const before = seen();
    await setup.button('Locks').click();
    for (const lock of ['Skin', 'Parts', 'Eyes']) {
        await setup.button(lock).click();
    }
    for (let roll = 0; roll < 6; roll++) {
        await setup.button('Randomise').click();
        await setup.saved();
        expect(seen()).toEqual(before);
    }
});

test("a locked skin keeps a silicon's colours", async ({ setup }) => {
    await setup.open({ job: 'cyborg', silicon_colors: '#123456' });
    await setup.tab('Skin').click();
    await setup.button('Keep when randomising').click();
    await setup.button('Randomise').click();
    expect(JSON.stringify((await setup.saved()).silicon_colors)).toContain('#123456');
});

test('a thumbnail turns with the preview only to sides that show its entry', async ({ setup, page }) => {
    /** A strip's facings lie side by side. */
    const side = (name: string) =>
        setup
            .tab(name)
            .locator('img')
            .evaluate((strip: HTMLImageElement) => {
                const place =
                    -Number.parseFloat(strip.style.marginLeft) / (strip.parentElement?.clientWidth ?? 0);
                return ['south', 'north', 'east', 'west'][Math.round(place)];
            });
    await setup.open({ species: 'lizard', hairstyle_name: 'crew' });
    await setup.drawThumbnails();
    const shown = [];
    for (const facing of ['south', 'east', 'north', 'west']) {
        await expect(page.locator('.lk-preview-stage')).toHaveAttribute('data-facing', facing);
        shown.push(await Promise.all(['Hair', 'Snout', 'Tail', 'Eyes'].map(side)));
        await setup.button('Turn right').click();
    }
    expect(shown).toEqual([
        ['south', 'east', 'east', 'south'],
        ['east', 'east', 'east', 'east'],
        ['north', 'east', 'north', 'south'],
        ['west', 'west', 'west', 'west'],
    ]);
});
