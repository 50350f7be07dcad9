import { execSync } from 'node:child_process';
import { defineConfig } from '@playwright/test';

// The headless shell runs the tests in two thirds of the time.
const FIND_CHROMIUM =
    'command -v chromium-headless-shell || command -v chromium || command -v chromium-browser';
const chromium = process.env.CHROMIUM ?? execSync(FIND_CHROMIUM).toString().trim();

export default defineConfig({
    testMatch: '*/tests/**/*.test.ts',
    forbidOnly: true,
    reporter: 'dot',
    fullyParallel: true,
    // One more than CI has cores, since a test spends part of its time waiting for frames.
    workers: 3,
    timeout: 60_000,
    use: {
        viewport: { width: 1280, height: 800 },
        // No arrival is under way as a test measures, and their filters are slow to draw without a GPU.
        contextOptions: { reducedMotion: 'reduce' },
        launchOptions: { executablePath: chromium, args: ['--disable-gpu', '--disable-quic'] },
    },
});
