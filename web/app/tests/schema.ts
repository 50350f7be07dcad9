import { readFileSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';

const ajv = new Ajv2020({ strictTypes: false, code: { optimize: false } });
/** Every action that the schemas name. */
export const ACTIONS: string[] = [];
for (const name of ['protocol.schema.json', 'description.schema.json']) {
    const text = readFileSync(new URL(`../../../docs/${name}`, import.meta.url), 'utf8');
    const noteActions = (key: string, value: { const?: string }) => {
        ACTIONS.push(...(key === 'action' && value.const ? [value.const] : []));
        return value;
    };
    ajv.addSchema(JSON.parse(text, noteActions), name);
}

/** How a value breaks one of the protocol's definitions. */
export function faultsOf(definition: string, value: unknown): string[] {
    return ajv.validate(`protocol.schema.json#/$defs/${definition}`, value)
        ? []
        : (ajv.errors ?? []).map(
              ({ instancePath, message, params }) => `${instancePath} ${message} ${JSON.stringify(params)}`,
          );
}
