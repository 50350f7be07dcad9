import type { Choice } from './Choices.js';
import type { Group } from './grid-layout.js';

/** Of paths that start alike, what is left of each from the last folder that they share. */
function endsOf(paths: readonly string[]): string[] {
    const split = paths.map((path) => path.split('/'));
    let shared = 0;
    while (split.every((parts) => shared < parts.length - 1 && parts[shared] === split[0]?.[shared])) {
        shared++;
    }
    return split.map((parts) => parts.slice(shared).join('/'));
}

/** For each item that shares its name with another of its group, the end of its path. */
export function pathsOfNamesakes<Item extends Choice>(
    groups: readonly Group<Item>[],
    pathOf: (item: Item) => string,
): Map<Item, string | undefined> {
    const paths = new Map<Item, string | undefined>();
    for (const { items } of groups) {
        const byName = new Map<string, Item[]>();
        for (const item of items) {
            const name = item.name.toLowerCase();
            (byName.get(name) ?? byName.set(name, []).get(name))?.push(item);
        }
        for (const namesakes of [...byName.values()].filter(({ length }) => length > 1)) {
            const ends = endsOf(namesakes.map(pathOf));
            for (const [i, item] of namesakes.entries()) {
                paths.set(item, ends[i]);
            }
        }
    }
    return paths;
}

/** A tile's name. A long one loses its middle, since an ending such as "(Greyscale)" tells it from its neighbour. */
export function Caption({ name, path }: { name: string; path?: string }) {
    const [, start = name, ending] = /^(.+ )(\([^()]+\))$/.exec(name) ?? [];
    return (
        <span className="tile-caption">
            <span className="tile-name">{start}</span>
            {ending && <span className="tile-ending">{ending}</span>}
            {path && (
                <span className="tile-path">
                    <bdi>{path}</bdi>
                </span>
            )}
        </span>
    );
}
