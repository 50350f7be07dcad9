// Bundles the page into one flat folder: node app/build.js FOLDER [--watch]
import { fileURLToPath } from 'node:url';
import { context } from 'esbuild';

const [outdir, option] = process.argv.slice(2);
if (!outdir) {
    console.error('usage: node app/build.js FOLDER [--watch]');
    process.exit(2);
}
const isWatching = option === '--watch';
const source = (name) => fileURLToPath(new URL(`src/${name}`, import.meta.url));
const bundler = await context({
    entryPoints: { index: source('index.html'), icon: source('icon.svg'), page: source('main.tsx') },
    loader: { '.html': 'copy', '.svg': 'copy' },
    outdir,
    bundle: true,
    format: 'esm',
    target: ['chrome114', 'firefox125', 'safari17'],
    minify: !isWatching,
    sourcemap: isWatching && 'inline',
    logLevel: isWatching ? 'info' : 'warning',
});
if (isWatching) {
    await bundler.watch();
} else {
    await bundler.rebuild().catch(() => process.exit(1));
    await bundler.dispose();
}
