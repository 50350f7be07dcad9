import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from '../../testing/page.js';
import { Server } from '../../testing/server.js';
import { expect, Setup } from './fixture.js';
import { largeWardrobe } from './wardrobes.js';

test('another wardrobe brings its own slots, and lists of 5,000', async ({ page }) => {
    const server = new Server();
    try {
        const file = join(server.folder, 'large.json');
        writeFileSync(file, JSON.stringify(largeWardrobe()));
        const setup = new Setup(page, (await server.start('--wardrobe', file)).url);
        let requests = 0;
        page.on('request', (request) => {
            requests += Number(request.url().startsWith('http'));
        });
        await setup.open();
        await setup.drawThumbnails();
        await setup.tab('Crest').click();
        await expect(setup.option('None')).toHaveAttribute('aria-setsize', '5001');

        await page.getByRole('listbox').press('End');
        await expect(setup.option('Crest 5000')).toBeInViewport();
        await page.keyboard.press('Enter');
        expect(await setup.saved()).toMatchObject({ feature_crest: '/crest/5000 #?' });
        await expect(setup.option('Crest 5000').locator('img')).toBeVisible();
        expect(await page.getByRole('option').count()).toBeLessThan(60);
        expect(requests).toBeLessThan(200);

        await page.getByRole('searchbox').fill('4321');
        await expect(page.getByRole('option')).toHaveText(['Crest 4321']);
        await page.getByRole('searchbox').clear();
        await expect(setup.option('Crest 5000')).toBeInViewport();
        await page.close();
    } finally {
        await server.remove();
    }
});
