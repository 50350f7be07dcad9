import { defineConfig } from '@playwright/test';
import tests from '../../playwright.config.js';

export default defineConfig(tests, {
    testDir: '.',
    testMatch: '*.bench.ts',
    outputDir: '../../test-results',
    reporter: 'list',
    workers: 1,
    use: { contextOptions: { reducedMotion: 'no-preference' } },
    timeout: 120_000,
});
