import type { Choice } from './Choices.js';

function folded(text: string): string {
    return text
        .normalize('NFD')
        .replace(/\p{M}|['’]/gu, '')
        .replaceAll('\\', '/')
        .toLowerCase();
}

interface Searchable extends Choice {
    aliases?: readonly string[];
}

/** Code spells one name both as top_hat and as tophat. */
function codeNamesOf({ id, aliases = [] }: Searchable): string {
    const names = folded([id, ...aliases].join(' '));
    return `${names} ${names.replaceAll('_', '')}`;
}

/**
 * Those that have every word of the query, in any order, case or accents: first by what players read, which is
 * `textOf`, and then with the help of their names in the code.
 */
export function matching<Item extends Searchable>(
    items: readonly Item[],
    query: string,
    textOf: (item: Item) => string = (item) => item.name,
): readonly Item[] {
    const words = folded(query).split(/\s+/).filter(Boolean);
    if (words.length === 0) {
        return items;
    }
    const [byText, byId]: [Item[], Item[]] = [[], []];
    for (const item of items) {
        const text = folded(textOf(item));
        const rest = words.filter((word) => !text.includes(word));
        if (rest.every((word) => codeNamesOf(item).includes(word))) {
            (rest.length ? byId : byText).push(item);
        }
    }
    return [...byText, ...byId];
}
