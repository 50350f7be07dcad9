import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base } from '@playwright/test';
import { LIKENESS } from './likeness.js';

/** A `likeness serve` of its own, on a free port and with no saves. */
export class Server {
    readonly folder = mkdtempSync(join(tmpdir(), 'likeness-page-'));
    url = '';
    #process: ChildProcess | undefined;

    /** Started again, it has the same port and saves. */
    async start(...options: string[]): Promise<this> {
        const port = this.url ? new URL(this.url).port : '0';
        const child = spawn(LIKENESS, [
            'serve',
            '--port',
            port,
            '--data',
            join(this.folder, 'data'),
            ...options,
        ]);
        this.#process = child;
        this.url = await new Promise((resolve, reject) => {
            let said = '';
            const hear = (chunk: Buffer) => {
                said += chunk;
                const url = /(http:\/\/[^\s/]+)[\s/]/.exec(said)?.[1];
                if (url) {
                    resolve(url);
                }
            };
            child.stdout.on('data', hear);
            child.stderr.on('data', hear);
            child.on('close', () => reject(new Error(`the server stopped: ${said}`)));
        });
        return this;
    }

    get pid(): number | undefined {
        return this.#process?.pid;
    }

    signal(signal: NodeJS.Signals): void {
        this.#process?.kill(signal);
    }

    async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<void> {
        const child = this.#process;
        this.#process = undefined;
        if (child?.kill(signal)) {
            await once(child, 'exit');
        }
    }

    async remove(): Promise<void> {
        await this.stop('SIGKILL');
        rmSync(this.folder, { recursive: true, force: true });
    }
}

/**
 * A worker's tests share `server`, which starts when one first asks for it. Every test extends this one, since Playwright
 * starts new workers, and new browsers, for tests that have other worker fixtures.
 */
export const test = base.extend<object, { server: Server }>({
    server: [
        // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from the pattern
        async ({}, use) => {
            const server = new Server();
            await use(await server.start());
            await server.remove();
        },
        { scope: 'worker' },
    ],
});
