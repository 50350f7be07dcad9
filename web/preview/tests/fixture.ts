import { fileURLToPath } from 'node:url';
import type { Page } from '@playwright/test';
import { buildSync } from 'esbuild';
import { test as base, stopClock } from '../../testing/page.js';
import { PreviewDriver } from '../../testing/preview.js';
import type { Probe, Scene } from './harness.js';

declare global {
    const probe: Probe;
}

const [script, style] = buildSync({
    entryPoints: [fileURLToPath(new URL('harness.tsx', import.meta.url))],
    bundle: true,
    // React's development build, for its warnings and its profiler.
    define: { 'process.env.NODE_ENV': '"development"' },
    minify: true,
    write: false,
    outdir: 'unwritten',
}).outputFiles.map(({ text }) => text);

const PAGE = `<!doctype html><html lang="en"><title>Preview</title>
    <style>${style} body { margin: 0; background: var(--preview-ground) }
    main { display: inline-grid; gap: 12px; padding: 32px }</style><body>`;

export class Harness extends PreviewDriver {
    private lastId = 0;

    static async open(page: Page): Promise<Harness> {
        await page.setContent(PAGE);
        await page.addScriptTag({ content: script });
        return new Harness(page.locator('main'));
    }

    /** Changes some props, without waiting for what they name to load. */
    async set(change: Scene): Promise<void> {
        await this.page.evaluate((json) => probe.show(JSON.parse(json)), JSON.stringify(change));
    }

    async show(change: Scene): Promise<void> {
        const drawing = change.drawing && { ...change.drawing, id: ++this.lastId };
        await this.set({ ...change, drawing });
        if (drawing) {
            await this.showing(drawing);
        }
        if (change.floor) {
            await this.stage.locator(`[style*="${change.floor}"]`).waitFor();
        }
    }

    /** How often canvases have been painted, and React has rendered. */
    work(): Promise<{ paints: number; renders: number }> {
        return this.page.evaluate(() => ({ paints: probe.paints, renders: probe.renders }));
    }

    button(name: string) {
        return this.page.getByRole('button', { name });
    }
}

export const test = base.extend<{ preview: Harness }>({
    preview: async ({ page }, use) => {
        await stopClock(page);
        await use(await Harness.open(page));
    },
});
