import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

const CONSUMER = `
    import { Preview } from '@likeness/preview';
    import { createElement } from 'react';
    import { renderToString } from 'react-dom/server';
    console.log(renderToString(createElement(Preview, { drawing: null })));`;

test('the packed package works and has types, with React alone beside it', () => {
    // Inside web/, so that React and TypeScript are found.
    const cwd = fileURLToPath(new URL('../../test-results/package', import.meta.url));
    rmSync(cwd, { recursive: true, force: true });
    const run = (command: string, ...args: string[]) =>
        execFileSync(command, args, { cwd, encoding: 'utf8' });
    const installed = 'node_modules/@likeness/preview';
    mkdirSync(`${cwd}/${installed}`, { recursive: true });
    writeFileSync(`${cwd}/package.json`, '{"type": "module"}');
    writeFileSync(`${cwd}/consumer.js`, CONSUMER);
    writeFileSync(`${cwd}/styled.ts`, "import '@likeness/preview/preview.css';");
    const tarball = run('npm', 'pack', '--silent', fileURLToPath(new URL('..', import.meta.url))).trim();
    const files = run('tar', '-xvf', tarball, '-C', installed, '--strip-components=1').split('\n');
    assert.ok(files.includes('package/LICENSE') && files.includes('package/dist/preview.css'), files.join());
    assert.match(run('node', 'consumer.js'), /aria-valuetext="Facing south"/);
    run(
        'npx',
        '--no',
        '--',
        'tsc',
        '--ignoreConfig',
        '--noEmit',
        '--strict',
        '--allowJs',
        '--checkJs',
        '--module',
        'nodenext',
        'consumer.js',
        'styled.ts',
    );
});
