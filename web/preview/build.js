// Makes dist/, which `npm pack` ships. Inside this repository the source is imported instead.
import { execSync } from 'node:child_process';
import { copyFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

rmSync('dist', { recursive: true, force: true });
await build({
    entryPoints: { index: 'src/index.ts', preview: 'src/styles/preview.css' },
    outdir: 'dist',
    bundle: true,
    format: 'esm',
    target: 'es2022',
    packages: 'external',
});
execSync('tsc --project tsconfig.build.json', { stdio: 'inherit' });
// TypeScript refuses to import a style sheet that has no declaration.
writeFileSync('dist/preview.css.d.ts', 'export {};\n');
copyFileSync('../../LICENSE', 'LICENSE');
