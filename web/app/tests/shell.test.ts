// Notices, settings, and what the page says that it cannot show.
import { expect, Setup, test } from './fixture.js';

test('a notice lets presses through, keeps off the marking tools, and goes by itself', async ({
    setup,
    page,
}) => {
    await page.clock.install();
    await setup.open({ body_markings: { head: ['runes'] } }, '?tab=augments&share=nothing');
    await setup.tab('Markings').click();
    const notice = page.getByRole('alert');
    await expect(notice).toContainText('That link leads to no character.');
    const { x, y, height } = (await notice.boundingBox()) ?? { x: 0, y: 0, height: 0 };
    expect(y + height).toBeLessThan(400);
    expect(
        await page.evaluate(
            ([left, top]) => document.elementFromPoint(left + 9, top + 9)?.closest('.message'),
            [x, y] as const,
        ),
    ).toBeNull();
    await page.clock.fastForward(10_000);
    await expect(notice).toHaveCount(0);
});

test("one tab's theme leaves another's locks alone", async ({ setup, page, context }) => {
    await setup.open();
    const other = new Setup(await context.newPage(), setup.url);
    await other.open();
    await setup.button('Locks').click();
    await page.getByRole('dialog', { name: 'Locks' }).getByRole('button', { name: 'Species' }).click();
    await other.button('Theme').click();
    await other.radio('Foundry').click();
    await page.reload();
    await expect(setup.button('Locks')).toHaveAttribute('data-lit', 'true');
    await expect(page.locator('html')).toHaveAttribute('data-theme', 'foundry');
});

test('the page lists what it cannot show, and says when a change hides something', async ({
    setup,
    page,
}) => {
    await setup.open({
        hairstyle_name: 'From Another Game',
        augments: { Head: 'cyborg', 'Left Leg': 'peg' },
        augment_limb_styles: { Head: 'Celadon' },
    });
    await setup.button('1 not shown').click();
    await expect(page.getByRole('dialog', { name: 'Not shown' })).toContainText('From Another Game');
    await page.keyboard.press('Escape');
    await setup.tab('Species').click();
    await setup.option('Lizard').click();
    await page.getByRole('button', { name: /^Become/ }).click();
    await expect(page.locator('.message')).toContainText(/no longer shows.*Celadon/);
    await expect(page.locator('.message')).toContainText('Peg');
    await expect(setup.button('3 not shown')).toBeVisible();
    expect(await setup.saved()).toMatchObject({ hairstyle_name: 'From Another Game' });
});
