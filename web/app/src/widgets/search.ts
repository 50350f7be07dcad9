import type { Choice } from './Choices.js';

function folded(text: string): string {
    return text
        .normalize('NFD')
        .replace(/\p{M}|['’]/gu, '')
        .replaceAll('\\', '/')
        .toLowerCase();
}

/** An id is a type's path or its ending, and code spells one name both as top_hat and as tophat. */
function isInId(word: string, id: string): boolean {
    return id.includes(word) || id.replaceAll('_', '').includes(word) || word.endsWith(`/${id}`);
}

/**
 * Those that have every word of the query, in any order, case or accents: first by what players read, which is
 * `textOf`, and then with the help of their ids.
 */
export function matching<Item extends Choice>(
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
        if (rest.every((word) => isInId(word, folded(item.id)))) {
            (rest.length ? byId : byText).push(item);
        }
    }
    return [...byText, ...byId];
}
