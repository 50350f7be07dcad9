import type { Ref } from 'react';
import { Icon } from './Icon.js';

export interface SearchBoxProps {
    label: string;
    value: string;
    onChange(value: string): void;
    /** Down or Enter: go on to the results. */
    onLeave?(): void;
    ref?: Ref<HTMLInputElement>;
}

export function SearchBox({ label, value, onChange, onLeave, ref }: SearchBoxProps) {
    return (
        <label className="search">
            <Icon name="search" />
            <input
                ref={ref}
                type="search"
                aria-label={label}
                placeholder="Search"
                autoComplete="off"
                spellCheck={false}
                value={value}
                onChange={(event) => onChange(event.target.value)}
                onKeyDown={(event) => {
                    if (onLeave && (event.key === 'ArrowDown' || event.key === 'Enter')) {
                        event.preventDefault();
                        onLeave();
                    }
                }}
            />
        </label>
    );
}

function folded(text: string): string {
    return text
        .normalize('NFD')
        .replace(/\p{M}|['’]/gu, '')
        .toLowerCase();
}

/** Those whose text has every word of the query, in any order, case or accents. */
export function matching<Item extends { name: string }>(
    items: readonly Item[],
    query: string,
    textOf: (item: Item) => string = (item) => item.name,
): readonly Item[] {
    const words = folded(query).split(/\s+/).filter(Boolean);
    if (words.length === 0) {
        return items;
    }
    return items.filter((item) => {
        const text = folded(textOf(item));
        return words.every((word) => text.includes(word));
    });
}
