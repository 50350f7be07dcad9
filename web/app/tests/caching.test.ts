import { expect, test } from './fixture.js';

test('the script and styles come compressed, and a second visit fetches neither', async ({ setup }) => {
    const { page } = setup;
    const visit = async () => {
        await setup.open();
        return page.evaluate(() =>
            (performance.getEntriesByType('resource') as PerformanceResourceTiming[])
                .filter(({ name }) => /\/page\.(js|css)$/.test(name))
                .map(({ transferSize, decodedBodySize }) => transferSize / decodedBodySize),
        );
    };
    const first = await visit();
    expect(first).toHaveLength(2);
    expect(Math.min(...first)).toBeGreaterThan(0);
    expect(Math.max(...first)).toBeLessThan(0.5);
    expect(await visit()).toEqual([0, 0]);
});
