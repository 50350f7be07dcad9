import { useMemo, useRef, useState } from 'react';
import type { Framing } from '../editor/framing.js';
import { LockButton } from '../editor/LockButton.js';
import { keysOf } from '../editor/locks.js';
import { plainCharacterOf } from '../editor/plain-character.js';
import { Thumb } from '../editor/Thumb.js';
import type { ThumbCharacter } from '../editor/thumbnails.js';
import { type Species, useCatalogue, useStore } from '../store/index.js';
import { Choices, Icon, matching, Panel, SearchBox, ThumbGrid } from '../widgets/index.js';

const ALL = '';
const FRAMING: Framing = { row: 15, zoom: { tile: 4, category: 2 } };

const OTHER = 'Other';

/** In a game, a species with no relatives is a family named after itself. Those are gathered, and come last. */
function familiesOf(all: readonly Species[]): Map<string, Species[]> {
    const families = new Map<string, Species[]>();
    const others: Species[] = [];
    for (const species of all) {
        const { name, family } = species;
        if (!family || (family === name && all.every((each) => each === species || each.family !== family))) {
            others.push(species);
        } else {
            families.set(family, [...(families.get(family) ?? []), species]);
        }
    }
    return others.length ? families.set(OTHER, [...(families.get(OTHER) ?? []), ...others]) : families;
}

/** A species in the player's clothes. One with skin tones borrows the player's skin and hair too. */
function thumbCharacterOf({ id, skin }: Species): ThumbCharacter {
    return (state) => {
        const plain = plainCharacterOf(state);
        const keysOfKind = (wanted: string): string[] =>
            state.wardrobe.catalogue.slots.filter(({ kind }) => kind === wanted).flatMap(keysOf);
        const keys = [
            'gender',
            'body_type',
            'preview_pref',
            'loadout_list',
            ...keysOfKind('underwear'),
            ...(skin === 'tone' ? ['skin_tone', ...keysOfKind('hair')] : []),
        ];
        return id === state.view.species
            ? plain
            : { ...Object.fromEntries(keys.map((key) => [key, plain[key]])), species: id };
    };
}

export function SpeciesList({ inspected, onInspect }: { inspected: Species; onInspect(id: string): void }) {
    const { species } = useCatalogue();
    const own = useStore((state) => state.view.species);
    const [query, setQuery] = useState('');
    const [family, setFamily] = useState(ALL);
    const grid = useRef<HTMLDivElement>(null);
    const families = useMemo(() => familiesOf(species), [species]);
    const groups = useMemo(() => {
        const listed = families.get(family) ?? [...families.values()].flat();
        return [{ items: matching(listed, query, (each) => `${each.name} ${each.family ?? ''}`) }];
    }, [families, family, query]);
    return (
        <Panel
            title="All species"
            className="species-list"
            tools={
                <>
                    <SearchBox
                        label="Search species"
                        value={query}
                        onChange={(text) => {
                            setQuery(text);
                            setFamily(ALL);
                        }}
                        onLeave={() => grid.current?.focus()}
                    />
                    <LockButton keys={['species']} />
                </>
            }
        >
            <Choices
                label="Family"
                options={[
                    { id: ALL, name: 'All' },
                    ...[...families.keys()].map((name) => ({ id: name, name })),
                ]}
                value={family}
                onChange={({ id }) => setFamily(id)}
            />
            <ThumbGrid
                ref={grid}
                label="Species"
                groups={groups}
                tileWidth={114}
                tileHeight={184}
                isSelected={({ id }) => id === inspected.id}
                onPick={({ id }) => onInspect(id)}
                tip={() => undefined}
                thumb={(each) => (
                    <>
                        <span className="species-figure">
                            <Thumb thumbCharacter={thumbCharacterOf(each)} framing={FRAMING} />
                        </span>
                        <span
                            className="species-family caption"
                            data-family={each.family === each.name ? undefined : each.family}
                        >
                            {each.id === own && <Icon name="check" />}
                        </span>
                    </>
                )}
            />
        </Panel>
    );
}
