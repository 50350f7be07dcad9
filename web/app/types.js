// Writes the protocol's types from its schema: node app/types.js
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { compile } from 'json-schema-to-typescript';

const docs = new URL('../../docs/', import.meta.url);
const OTHER_NAMES = {
    'description.schema.json action': 'part_action',
    'description.schema.json state': 'description',
    'protocol.schema.json message': 'page_message',
};

/** The generator names a type by its title. */
function titled(file) {
    const { $defs } = JSON.parse(readFileSync(new URL(file, docs), 'utf8'));
    for (const [name, definition] of Object.entries($defs)) {
        definition.title = OTHER_NAMES[`${file} ${name}`] ?? name;
    }
    return $defs;
}

const $defs = titled('protocol.schema.json');
const described = titled('description.schema.json');
// The preview component, which games import by itself, has its own type for a drawing.
$defs.drawing = { tsType: "import('@likeness/preview').Drawing" };
const anyOf = [
    ...Object.keys($defs).map((name) => ({ $ref: `#/$defs/${name}` })),
    ...Object.keys(described).map((name) => ({ $ref: `description.schema.json#/$defs/${name}` })),
];
const types = await compile({ anyOf, $defs }, 'Definition', {
    cwd: fileURLToPath(docs),
    $refOptions: { resolve: { file: { read: () => JSON.stringify({ $defs: described }) } } },
    additionalProperties: false,
    bannerComment: '// Written by app/types.js from docs/protocol.schema.json.',
});
mkdirSync(new URL('generated', import.meta.url), { recursive: true });
writeFileSync(new URL('generated/protocol.d.ts', import.meta.url), types);
