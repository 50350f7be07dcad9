// What any page's tests need of the browser.
import { test as base, expect, type Page } from '@playwright/test';
import axe from 'axe-core';

/** A test that also fails if the page throws or logs an error. */
export const test = base.extend({
    page: async ({ page }, use) => {
        const errors: string[] = [];
        page.on('pageerror', (error) => errors.push(error.message));
        page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
        await use(page);
        expect(errors).toEqual([]);
    },
});

/** From here on, the page's timers run only in `page.clock.runFor`. */
export async function stopClock(page: Page): Promise<void> {
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(3_600_000);
}

export async function setHidden(page: Page, hidden: boolean): Promise<void> {
    await page.evaluate((value) => {
        Object.defineProperty(document, 'hidden', { value, configurable: true });
        document.dispatchEvent(new Event('visibilitychange'));
    }, hidden);
}

export async function layoutsDuring(page: Page, action: () => Promise<void>): Promise<number> {
    const session = await page.context().newCDPSession(page);
    const count = async () => {
        // Asking for a size does any layout that is due.
        await page.evaluate(() => document.body.offsetWidth);
        const { metrics } = await session.send('Performance.getMetrics');
        return metrics.find(({ name }) => name === 'LayoutCount')?.value ?? Number.NaN;
    };
    await session.send('Performance.enable');
    const before = await count();
    await action();
    const after = await count();
    await session.detach();
    return after - before;
}

/** It needs a running clock. */
export async function seriousViolations(page: Page): Promise<string[]> {
    if (!(await page.evaluate('"axe" in window'))) {
        await page.evaluate(axe.source);
    }
    // Describing every element that passes would take most of the time.
    const violations = await page.evaluate<axe.Result[]>(
        'axe.run({ resultTypes: ["violations"] }).then((results) => results.violations)',
    );
    return violations
        .filter(({ impact }) => impact === 'serious' || impact === 'critical')
        .map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(', ')}`);
}
