// Writes the licence of each package that ends up in the page: node app/licences.js FILE
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const { metafile } = await build({
    entryPoints: ['app/src/main.tsx'],
    external: ['*.css', '*.svg'],
    bundle: true,
    format: 'esm',
    metafile: true,
    write: false,
});
const folders = Object.keys(metafile.inputs).flatMap(
    (path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [],
);
const notices = [...new Set(folders)].sort().map((folder) => {
    const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
    const licence = readdirSync(folder).find((file) => /^(licen[cs]e|copying)/i.test(file));
    if (!licence) {
        throw new Error(`${name} is in the page, but has no licence file`);
    }
    return `\n======== ${name} ${version}, in the page ========\n\n${readFileSync(`${folder}/${licence}`, 'utf8')}`;
});
writeFileSync(process.argv[2], notices.join(''));
