// What any page's tests need of the browser.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect, type Page } from '@playwright/test';
import type { Result } from 'axe-core';
import { test as base } from './server.js';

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

/**
 * Makes the pages that load from now on transparent, since painting without a GPU is a sixth of the browser's work. They are
 * laid out and take input as ever, and their canvases can be read. A browser that is being watched still paints.
 */
export async function skipPainting(page: Page): Promise<void> {
    if (test.info().project.use.headless !== false) {
        await page.addInitScript(() => {
            const style = new CSSStyleSheet();
            style.replaceSync('body { opacity: 0; background: none }');
            document.adoptedStyleSheets = [style];
        });
    }
}

export async function startPainting(page: Page): Promise<void> {
    await page.evaluate(() => {
        document.adoptedStyleSheets = [];
    });
}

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
    // Axe would pass over what cannot be seen.
    await startPainting(page);
    if (!(await page.evaluate('"axe" in window'))) {
        await page.evaluate(
            readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8'),
        );
    }
    // Describing every element that passes would take most of the time.
    const violations = await page.evaluate<Result[]>(
        'axe.run({ resultTypes: ["violations"] }).then((results) => results.violations)',
    );
    return violations
        .filter(({ impact }) => impact === 'serious' || impact === 'critical')
        .map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(', ')}`);
}
