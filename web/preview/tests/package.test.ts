import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@playwright/test';

const CONSUMER = `
    import { Preview } from '@likeness/preview';
    import { createElement } from 'react';
    import { renderToString } from 'react-dom/server';
    console.log(renderToString(createElement(Preview, { drawing: null })));`;

test('the packed package works and has types, with React alone beside it', () => {
    const cwd = test.info().outputPath();
    const run = (command: string, ...args: string[]) =>
        execFileSync(command, args, { cwd, encoding: 'utf8' });
    const installed = 'node_modules/@likeness/preview';
    mkdirSync(`${cwd}/${installed}`, { recursive: true });
    writeFileSync(`${cwd}/package.json`, '{"type": "module"}');
    writeFileSync(`${cwd}/consumer.js`, CONSUMER);
    writeFileSync(`${cwd}/styled.ts`, "import '@likeness/preview/preview.css';");
    const tarball = run('npm', 'pack', '--silent', fileURLToPath(new URL('..', import.meta.url))).trim();
    const files = run('tar', '-xvf', tarball, '-C', installed, '--strip-components=1').split('\n');
    expect(files).toEqual(expect.arrayContaining(['package/LICENSE', 'package/dist/preview.css']));
    expect(run('node', 'consumer.js')).toContain('aria-valuetext="Facing south"');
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
