import { execSync } from 'node:child_process';
import { defineConfig } from '@playwright/test';

const chromium =
    process.env.CHROMIUM ?? execSync('command -v chromium || command -v chromium-browser').toString().trim();

export default defineConfig({
    testMatch: '*/tests/**/*.test.ts',
    forbidOnly: true,
    reporter: 'dot',
    workers: 2,
    timeout: 60_000,
    use: {
        viewport: { width: 1280, height: 800 },
        launchOptions: { executablePath: chromium, args: ['--disable-gpu', '--disable-quic'] },
    },
});
