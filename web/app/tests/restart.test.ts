// These have a server of their own, and leave the console alone: the browser logs each failed connection there.
import { drawn } from '../../testing/likeness.js';
import { difference } from '../../testing/pictures.js';
import { test as base, Server } from '../../testing/server.js';
import { expect, lookOf, OFTEN, Setup } from './fixture.js';

const test = base.extend<{ ownServer: Server; setup: Setup }>({
    ownServer: async ({ page }, use) => {
        const errors: Error[] = [];
        page.on('pageerror', (error) => errors.push(error));
        const server = new Server();
        await use(await server.start());
        await server.remove();
        expect(errors).toEqual([]);
    },
    setup: ({ page, ownServer }, use) => use(new Setup(page, ownServer.url)),
});

test('nothing is lost to a crash, nor while the server is down', async ({
    setup,
    ownServer: server,
    page,
}) => {
    await setup.open({ real_name: 'Ada' });
    await setup.option('Crew Cut').click();
    await setup.saved();

    // This one is sent, but never read.
    server.signal('SIGSTOP');
    await setup.radio('#4c84cc').click();
    await server.stop('SIGKILL');
    await expect(page.getByRole('alert')).toContainText('Reconnecting');
    await page.getByRole('textbox', { name: 'Name' }).fill('Ada Byron');
    await setup.radio('Underwear').click();
    await setup.button('Turn right').click();
    await expect(page.locator('.save-lamp')).toHaveText('Offline');

    await server.start();
    const hair = { hairstyle_name: 'crew', hair_color: '#4c84cc' };
    await setup.shows({ ...hair, preview_pref: 'underwear' }, 'east');
    await expect(page.getByRole('alert')).toHaveCount(0);
    expect(await setup.saved()).toMatchObject({ ...hair, real_name: 'Ada Byron' });
    await setup.button('Undo').click();
    await setup.shows(hair, 'east');
});

test('the lights stay off across a restart', async ({ setup, ownServer: server, page }) => {
    await setup.open({ hairstyle_name: 'crew' });
    await setup.button('Lights').click();
    await server.stop();
    await expect(page.getByRole('alert')).toContainText('Reconnecting');
    await page.getByRole('switch', { name: 'Glow' }).click();
    await server.start();
    const truth = drawn(lookOf({ hairstyle_name: 'crew', hair_emissive: true }), 'south', { lights: 'off' });
    await expect.poll(async () => difference(await setup.preview.pixels(), truth).rms, OFTEN).toBeLessThan(4);
});
