import { type ReactNode, useMemo, useRef, useState } from 'react';
import { type CharacterView, change, type Entry, getState, useStore, whyNot } from '../store/index.js';
import { Icon, matching, Panel, SearchBox, ThumbGrid } from '../widgets/index.js';
import { LockButton } from './LockButton.js';
import type { Blank, Rack } from './racks.js';
import { Thumb } from './Thumb.js';

/** A short list has larger tiles, where there is room. */
const SHORT_LIST = 9;
const ROOMY_WINDOW = 1260;
const LARGE_TILES = { tileWidth: 132, tileHeight: 170 };

type Item = { id: string; name: string; rack: Rack } & ({ entry: Entry } | { entry?: never; blank: Blank });

function itemsOf(rack: Rack, query: string): Item[] {
    const blanks = query.trim() ? [] : rack.blanks;
    return [
        ...blanks.map((blank) => ({ id: `${rack.id} ${blank.name}`, name: blank.name, rack, blank })),
        ...matching(rack.entries, query).map((entry) => ({
            id: `${rack.id}/${entry.id}`,
            name: entry.name,
            rack,
            entry,
        })),
    ];
}

function isChosen(item: Item, view: CharacterView): boolean {
    return item.entry ? item.rack.chosen(view) === item.entry.id : item.blank.isChosen(view);
}

const typePathOf = ({ id, aliases = [] }: Entry) => [id, ...aliases].find((name) => name.startsWith('/'));
const pathOf = ({ entry, name }: Item) => (entry ? (typePathOf(entry) ?? entry.id) : name);

export interface ShelfProps {
    /** Racks are the same objects until the wardrobe changes. */
    rack: Rack;
    /** A search looks in these too. */
    otherRacks?: readonly Rack[];
    onPicked?(rack: Rack): void;
    lockKeys: readonly string[];
    /** Goes under the thumbnails. */
    children?: ReactNode;
}

/** A panel of searchable thumbnails. */
export function Shelf({ rack, otherRacks, onPicked, lockKeys, children }: ShelfProps) {
    const view = useStore((state) => state.view);
    const confirmed = useStore((state) => state.confirmed);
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
    const tip = (item: Item) => [
        item.name,
        refusal(item) ?? item.entry?.description,
        item.entry && typePathOf(item.entry),
    ];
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
                isSelected={(item) => isChosen(item, view)}
                isPending={(item) => isChosen(item, view) && !isChosen(item, confirmed)}
                isDisabled={(item) => Boolean(refusal(item))}
                pathOf={pathOf}
                tip={(item) => tip(item).filter(Boolean).join('\n')}
                thumb={(item) =>
                    item.entry ? (
                        <Thumb
                            sitter={item.rack.sitter(item.entry)}
                            entry={item.entry.id}
                            framing={item.rack.framing}
                            place={isShort ? 'large' : 'tile'}
                        />
                    ) : (
                        <Icon name={item.blank.icon} />
                    )
                }
                onPick={(item) => {
                    change(item.entry ? item.rack.patch(item.entry, getState()) : item.blank.patch(view));
                    onPicked?.(item.rack);
                }}
            />
            {children}
        </Panel>
    );
}
