// Runs tests that need no browser, under Node's own runner: node testing/run.js ENDING [PART OF A PATH]
// Node 18 cannot read TypeScript, so they are bundled first.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';

const [ending, part = ''] = process.argv.slice(2);
const files = ['app/tests', 'preview/tests']
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
    .filter((path) => path.endsWith(ending) && path.includes(part));
if (files.length === 0) {
    console.error('No test matches.');
    process.exit(2);
}

/** A test finds other files from its own place, not from the bundle's. */
function withOwnUrl({ path }) {
    const url = JSON.stringify(pathToFileURL(path));
    return { contents: readFileSync(path, 'utf8').replaceAll('import.meta.url', url), loader: 'ts' };
}

const outfile = `test-results/node/${ending}.js`;
await build({
    stdin: {
        contents: files.map((path) => `import ${JSON.stringify(`./${path}`)};`).join('\n'),
        resolveDir: '.',
    },
    plugins: [{ name: 'own-url', setup: ({ onLoad }) => onLoad({ filter: /\.ts$/ }, withOwnUrl) }],
    outfile,
    bundle: true,
    // Or the preview's `sideEffects` would leave its tests out.
    ignoreAnnotations: true,
    format: 'esm',
    platform: 'node',
    sourcemap: 'inline',
});
await import(pathToFileURL(outfile));
