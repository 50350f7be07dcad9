import { type ReactNode, useMemo, useRef, useState } from 'react';
import { type CharacterView, type Entry, getState, pick, useStore, whyNot } from '../store/index.js';
import { Icon, matching, Panel, SearchBox, ThumbGrid } from '../widgets/index.js';
import type { Blank, EntryList } from './entry-lists.js';
import { LockButton } from './LockButton.js';
import { Thumb } from './Thumb.js';

/** A short list has larger tiles, where there is room. */
const SHORT_LIST = 9;
const ROOMY_WINDOW = 1260;
const LARGE_TILES = { tileWidth: 132, tileHeight: 170 };

type Item = { id: string; name: string; list: EntryList } & (
    | { entry: Entry }
    | { entry?: never; blank: Blank }
);

function itemsOf(list: EntryList, query: string): Item[] {
    const blanks = query.trim() ? [] : list.blanks;
    return [
        ...blanks.map((blank) => ({ id: `${list.id} ${blank.name}`, name: blank.name, list, blank })),
        ...matching(list.entries, query).map((entry) => ({
            id: `${list.id}/${entry.id}`,
            name: entry.name,
            list,
            entry,
        })),
    ];
}

function isChosen(item: Item, view: CharacterView): boolean {
    return item.entry ? item.list.chosen(view) === item.entry.id : item.blank.isChosen(view);
}

const typePathOf = ({ id, aliases = [] }: Entry) => [id, ...aliases].find((name) => name.startsWith('/'));
const pathOf = ({ entry, name }: Item) => (entry ? (typePathOf(entry) ?? entry.id) : name);

function thumbOf(item: Item, place: 'tile' | 'large'): ReactNode {
    const { list, entry } = item;
    return entry ? (
        <Thumb
            thumbCharacter={list.thumbCharacter(entry)}
            entry={entry.id}
            framing={list.framing}
            place={place}
        />
    ) : (
        <Icon name={item.blank.icon} />
    );
}

const tileThumb = (item: Item) => thumbOf(item, 'tile');
const largeThumb = (item: Item) => thumbOf(item, 'large');

export interface EntryPanelProps {
    /** Lists are the same objects until the wardrobe changes. */
    list: EntryList;
    /** A search looks in these too. */
    otherLists?: readonly EntryList[];
    onPicked?(list: EntryList): void;
    lockKeys: readonly string[];
    /** Goes under the thumbnails. */
    children?: ReactNode;
}

/** A panel of searchable thumbnails. */
export function EntryPanel({ list, otherLists, onPicked, lockKeys, children }: EntryPanelProps) {
    const view = useStore((state) => state.view);
    const confirmed = useStore((state) => state.confirmed);
    const choices = useStore((state) => state.choices);
    const [query, setQuery] = useState('');
    const grid = useRef<HTMLDivElement>(null);
    const searched = query.trim() ? otherLists : undefined;
    const only = searched ? undefined : list;
    const groups = useMemo(
        () =>
            only
                ? [{ items: itemsOf(only, query) }]
                : (searched ?? []).map((each) => ({ heading: each.name, items: itemsOf(each, query) })),
        [only, searched, query],
    );
    const isShort = !searched && list.entries.length < SHORT_LIST && window.innerWidth >= ROOMY_WINDOW;
    const refusal = (item: Item) => item.entry && whyNot(choices, item.list.kind, item.entry);
    const tip = (item: Item) => [
        item.name,
        refusal(item) ?? item.entry?.description,
        item.entry && typePathOf(item.entry),
    ];
    return (
        <Panel
            title={searched ? 'All slots' : list.name}
            className="editor"
            tools={
                <>
                    <SearchBox
                        label={otherLists ? 'Search all slots' : `Search ${list.name}`}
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
                label={searched ? 'Matches' : list.name}
                groups={groups}
                {...(isShort && LARGE_TILES)}
                isSelected={(item) => isChosen(item, view)}
                isPending={(item) => isChosen(item, view) && !isChosen(item, confirmed)}
                isDisabled={(item) => Boolean(refusal(item))}
                pathOf={pathOf}
                tip={(item) => tip(item).filter(Boolean).join('\n')}
                thumb={isShort ? largeThumb : tileThumb}
                onPick={(item) => {
                    pick(item.entry ? item.list.patch(item.entry, getState()) : item.blank.patch(view));
                    onPicked?.(item.list);
                }}
            />
            {children}
        </Panel>
    );
}
