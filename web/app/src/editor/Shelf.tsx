import { type ReactNode, useMemo, useRef, useState } from 'react';
import { change, type Entry, type Patch, useStore, whyNot } from '../store/index.js';
import { Icon, matching, Panel, SearchBox, ThumbGrid } from '../widgets/index.js';
import type { Framing } from './framing.js';
import { LockButton } from './LockButton.js';
import type { Sitter } from './sketches.js';
import { Thumb } from './Thumb.js';

/** A short list has larger tiles, where there is room. */
const SHORT_LIST = 9;
const ROOMY_WINDOW = 1260;
const LARGE_TILES = { tileWidth: 132, tileHeight: 162 };

/** A list that one entry is chosen from. */
export interface Rack {
    id: string;
    name: string;
    /** The wardrobe's name for its entries. */
    kind: string;
    entries: readonly Entry[];
    framing?: Framing;
    /** The name of choosing nothing, if that is allowed. */
    none?: string;
    /** What chooses an entry, or with null nothing. */
    patch(entry: Entry | null): Patch;
    /** The character that shows an entry off. */
    sitter(entry: Entry): Sitter;
}

interface Item {
    id: string;
    name: string;
    rack: Rack;
    entry: Entry | null;
}

function itemsOf(rack: Rack, query: string): Item[] {
    const items = matching(rack.entries, query).map(
        (entry): Item => ({ id: `${rack.id}/${entry.id}`, name: entry.name, rack, entry }),
    );
    return rack.none && !query.trim()
        ? [{ id: rack.id, name: rack.none, rack, entry: null }, ...items]
        : items;
}

export interface ShelfProps {
    /** Racks are the same objects until the wardrobe changes. */
    rack: Rack;
    /** A search looks in these too. */
    otherRacks?: readonly Rack[];
    chosenIn(rack: Rack): string | null | undefined;
    onPicked?(rack: Rack): void;
    lockKeys: readonly string[];
    /** Goes under the thumbnails. */
    children?: ReactNode;
}

/** A panel of searchable thumbnails. */
export function Shelf({ rack, otherRacks, chosenIn, onPicked, lockKeys, children }: ShelfProps) {
    const choices = useStore((state) => state.choices);
    const [query, setQuery] = useState('');
    const grid = useRef<HTMLDivElement>(null);
    const searched = query.trim() ? otherRacks : undefined;
    const only = searched ? undefined : rack;
    const groups = useMemo(
        () =>
            only
                ? [{ items: itemsOf(only, query) }]
                : (searched ?? []).map((each) => ({ heading: each.name, items: itemsOf(each, query) })),
        [only, searched, query],
    );
    const isShort = !searched && rack.entries.length < SHORT_LIST && window.innerWidth >= ROOMY_WINDOW;
    const refusal = (item: Item) => item.entry && whyNot(choices, item.rack.kind, item.entry);
    return (
        <Panel
            title={rack.name}
            className="editor"
            tools={
                <>
                    <SearchBox
                        label={otherRacks ? 'Search all slots' : `Search ${rack.name}`}
                        value={query}
                        onChange={setQuery}
                        onLeave={() => grid.current?.focus()}
                    />
                    <LockButton keys={lockKeys} />
                </>
            }
        >
            <ThumbGrid
                ref={grid}
                label={searched ? 'Matches' : rack.name}
                groups={groups}
                {...(isShort && LARGE_TILES)}
                isSelected={(item) => (chosenIn(item.rack) ?? null) === (item.entry?.id ?? null)}
                isDisabled={(item) => Boolean(refusal(item))}
                tip={(item) =>
                    [item.name, refusal(item) ?? item.entry?.description].filter(Boolean).join('\n')
                }
                thumb={({ rack: { sitter, framing }, entry }) =>
                    entry ? (
                        <Thumb sitter={sitter(entry)} framing={framing} place={isShort ? 'large' : 'tile'} />
                    ) : (
                        <Icon name="none" />
                    )
                }
                onPick={(item) => {
                    change(item.rack.patch(item.entry));
                    onPicked?.(item.rack);
                }}
            />
            {children}
        </Panel>
    );
}
