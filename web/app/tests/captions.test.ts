import { THEMES } from '../src/shell/themes.js';
import { expect } from './fixture.js';
import { type Player, test } from './windows.js';

const LEAST_SIZE = 11;

/**
 * In the page: for each theme, the text that is too small, and the captions that lose letters or break within a word.
 * Only the start of a name with an ending may be cut. It is one call, so that no theme has to be painted.
 */
function faultsByTheme({ themes, leastSize }: { themes: string[]; leastSize: number }): string[] {
    const cutText = (caption: Element) => {
        const text = caption.querySelector('.tile-ending') ?? caption.querySelector('.tile-name') ?? caption;
        const node = text.firstChild as Text;
        const isBroken = [...node.data.matchAll(/\w+/g)].some(({ 0: word, index }) => {
            const range = new Range();
            range.setStart(node, index);
            range.setEnd(node, index + word.length);
            return range.getClientRects().length > 1;
        });
        const isCut = text.scrollWidth > text.clientWidth || text.scrollHeight > text.clientHeight + 2;
        return isBroken || isCut ? node.data : [];
    };
    const isSmall = (element: Element) =>
        [...element.childNodes].some((node) => node instanceof Text) &&
        Number.parseFloat(getComputedStyle(element).fontSize) < leastSize;
    return themes.flatMap((theme) => {
        document.documentElement.setAttribute('data-theme', theme);
        const cut = [...document.querySelectorAll('.tile-caption')].flatMap(cutText);
        const small = [...document.querySelectorAll('.tab-body *')].filter(isSmall);
        return [
            ...cut.map((text) => `${theme} cuts ${text}`),
            ...small.map(({ textContent }) => `${theme} shrinks ${textContent}`),
        ];
    });
}

async function checkEveryTheme(player: Player): Promise<void> {
    const setup = await player.open();
    await setup.drawThumbnails();
    const { page } = setup;
    for (const [tab, category, shown] of [
        ['Character', 'Body', setup.radio('Medium')],
        ['Loadout', 'Hat', setup.option('As issued')],
        ['Species', 'Species', setup.option('Human')],
    ] as const) {
        await setup.tab(tab).click();
        await setup.tab(category).click();
        await shown.waitFor();
        const wanted = { themes: THEMES.map(({ id }) => id), leastSize: LEAST_SIZE };
        expect.soft(await page.evaluate(faultsByTheme, wanted), tab).toEqual([]);
    }
}

const SCREENS = {
    desktop: {},
    phone: { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true },
};

for (const wardrobe of ['built-in', 'game'] as const) {
    for (const [name, screen] of Object.entries(SCREENS)) {
        test.describe(`on a ${name} and the ${wardrobe} wardrobe`, () => {
            test.use({ ...screen, wardrobe });
            test('captions are whole and large enough in every theme', ({ player }) =>
                checkEveryTheme(player));
        });
    }
}
