import type { Locator, Page } from '@playwright/test';
import { seriousViolations } from '../../testing/page.js';
import { THEMES } from '../src/shell/themes.js';
import { parseColor, rgbOf } from '../src/widgets/color.js';
import { expect, test } from './fixture.js';

const TABS = ['Character', 'Loadout', 'Species'];
const DRESSED = {
    species: 'felinid',
    real_name: 'Kit',
    hairstyle_name: 'crew',
    loadout_list: { jumpskirt: {} },
};

/** Text on its surfaces, below WCAG's 4.5 to 1. Axe cannot judge text on a gradient. */
async function faintPairs(page: Page): Promise<string[]> {
    const surfaces = ['well', 'ground', 'panel', 'raised'];
    const pairs = ['text', 'muted', 'accent', 'title-color', 'danger'].flatMap((ink) =>
        surfaces.map((surface) => [ink, surface]),
    );
    pairs.push(['on-accent', 'accent']);
    const colors = await page.evaluate((all) => {
        const style = getComputedStyle(document.documentElement);
        return all.map((pair) => pair.map((token) => style.getPropertyValue(`--${token}`)));
    }, pairs);
    const luminance = (color: string) => {
        const [red = 0, green = 0, blue = 0] = rgbOf(parseColor(color) ?? '').map((level) =>
            level <= 10 ? level / 255 / 12.92 : ((level / 255 + 0.055) / 1.055) ** 2.4,
        );
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
    };
    return pairs.flatMap((pair, i) => {
        const both = colors[i]?.map(luminance) ?? [];
        return Math.max(...both) / Math.min(...both) >= 4.5 ? [] : pair.join(' on ');
    });
}

test('axe finds nothing serious in any tab, editor or menu', async ({ setup, page }) => {
    await setup.open(DRESSED);
    await setup.drawThumbnails();
    for (const name of ['Body', 'Skin', 'Loadout', 'Species']) {
        await setup.tab(name).click();
        expect(await seriousViolations(page), name).toEqual([]);
    }
    for (const name of ['Share', 'Locks', 'Theme']) {
        await setup.button(name).click();
        await expect(page.getByRole('dialog')).toBeVisible();
        expect(await seriousViolations(page), name).toEqual([]);
        await page.keyboard.press('Escape');
    }
});

test('each theme has its own frame and arrival, reads well, and is remembered', async ({ setup, page }) => {
    await page.emulateMedia({ reducedMotion: 'no-preference' });
    await setup.open(DRESSED);
    const [frames, arrivals] = [new Set<string>(), new Set<string>()];
    for (const { name } of THEMES) {
        await setup.button('Theme').click();
        await setup.radio(name).click();
        await page.keyboard.press('Escape');
        frames.add(await page.locator('.window').evaluate((frame) => getComputedStyle(frame).background));
        arrivals.add(
            await page.locator('.lk-preview-arrival').evaluate((box) => getComputedStyle(box).animationName),
        );
        expect(await faintPairs(page), name).toEqual([]);
    }
    expect([frames.size, arrivals.size]).toEqual([9, 9]);
    await page.reload();
    await expect(page.locator('html')).toHaveAttribute('data-theme', 'cyberpunk');
});

test('a character is made by keyboard alone', async ({ setup, page }) => {
    const press = async (...keys: string[]) => {
        for (const key of keys) {
            await page.keyboard.press(key);
        }
    };
    const reach = async (target: Locator, key = 'Tab') => {
        // Finding it by its role at each press would be slow.
        const handle = await target.elementHandle();
        for (let i = 0; i < 40 && !(await handle?.evaluate((element) => element.matches(':focus'))); i++) {
            await press(key);
        }
        await expect(target).toBeFocused();
    };
    await setup.open();
    await reach(page.getByRole('textbox', { name: 'Name' }));
    await press('J', 'o', 'Tab', 'ArrowRight');
    await reach(page.getByRole('searchbox'));
    await press('c', 'r', 'e', 'w', 'ArrowDown', 'Enter');
    await reach(page.getByRole('slider', { name: 'Colour shade' }));
    await press(...Array(5).fill('Shift+ArrowDown'));
    const hair = { hairstyle_name: 'crew', hair_color: '#000000' };
    await setup.shows(hair, 'east');

    await reach(setup.tab('Character'), 'Shift+Tab');
    await press('ArrowRight');
    await reach(page.getByRole('listbox'));
    await press('Home', 'ArrowRight', 'Space');
    await setup.shows({ ...hair, loadout_list: { jumpsuit: {} } }, 'east');

    await reach(setup.tab('Loadout'), 'Shift+Tab');
    await press('ArrowRight');
    await reach(page.getByRole('listbox'));
    await press('ArrowRight', 'Enter');
    await reach(setup.button('Become Felinid'), 'Shift+Tab');
    await press('Enter');
    expect(await setup.saved()).toMatchObject({ ...hair, species: 'felinid', real_name: 'Jo' });
});

test('the title bar fits at every width, and its menus keep their words', async ({ setup, page }) => {
    await setup.open();
    const overflow = (element: Element) => element.scrollWidth - element.clientWidth;
    await setup.button('Theme').click();
    // Its letters are the widest.
    await setup.radio('Foundry').click();
    for (const width of [1440, 1230, 1140, 900, 441, 320]) {
        await page.setViewportSize({ width, height: 700 });
        for (const box of ['html', '.title-bar', '.tabs button:first-child']) {
            expect(await page.locator(box).evaluate(overflow), `${box} at ${width}`).toBe(0);
        }
    }
    await page.keyboard.press('Escape');
    await setup.button('Share').click();
    await expect(page.getByText('Save PNG')).toBeInViewport({ ratio: 1 });
});

test.describe('on a phone', () => {
    test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

    test('every tab fits the width, and works by touch', async ({ setup, page }) => {
        await setup.open(DRESSED);
        await setup.drawThumbnails();
        const { preview } = setup;
        const { scale } = await preview.tile();
        await preview.touch(
            [
                [-20, 0],
                [20, 0],
            ],
            [
                [-60, 0],
                [60, 0],
            ],
        );
        await expect.poll(async () => (await preview.tile()).scale).toBeGreaterThan(scale);
        await setup.option('None').tap();
        await setup.shows({ ...DRESSED, hairstyle_name: 'None' });
        await expect(preview.stage).toBeInViewport({ ratio: 0.9 });
        for (const name of TABS) {
            await setup.tab(name).tap();
            await preview.canvas.waitFor();
            expect(await page.evaluate(() => document.documentElement.scrollWidth), name).toBe(360);
        }
    });
});
