import { useMemo, useRef, useState } from 'react';
import type { Framing } from '../editor/framing.js';
import { LockButton } from '../editor/LockButton.js';
import { keysOf } from '../editor/locks.js';
import { modelOf } from '../editor/model.js';
import type { Sitter } from '../editor/sketches.js';
import { Thumb } from '../editor/Thumb.js';
import { type Species, useCatalogue, useStore } from '../store/index.js';
import { Choices, Icon, matching, Panel, SearchBox, ThumbGrid } from '../widgets/index.js';

const ALL = '';
const FRAMING: Framing = { turn: 0, row: 15, zoom: { tile: 4, socket: 2 } };

const familyOf = ({ family }: Species) => family ?? 'Other';

/** A species in the player's clothes. One with skin tones borrows the player's skin and hair too. */
function sitterOf({ id, skin }: Species): Sitter {
    return (state) => {
        const model = modelOf(state);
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
            ? model
            : { ...Object.fromEntries(keys.map((key) => [key, model[key]])), species: id };
    };
}

export function Roster({ inspected, onInspect }: { inspected: Species; onInspect(id: string): void }) {
    const { species } = useCatalogue();
    const own = useStore((state) => state.view.species);
    const [query, setQuery] = useState('');
    const [family, setFamily] = useState(ALL);
    const grid = useRef<HTMLDivElement>(null);
    const families = useMemo(() => [...new Set(species.map(familyOf))], [species]);
    const groups = useMemo(() => {
        const found = matching(species, query, (each) => `${each.name} ${familyOf(each)}`);
        const shown = family === ALL ? families : [family];
        return [{ items: shown.flatMap((name) => found.filter((each) => familyOf(each) === name)) }];
    }, [species, families, family, query]);
    return (
        <Panel
            title="Roster"
            className="roster"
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
                options={[{ id: ALL, name: 'All' }, ...families.map((name) => ({ id: name, name }))]}
                value={family}
                onChange={({ id }) => setFamily(id)}
            />
            <ThumbGrid
                ref={grid}
                label="Species"
                groups={groups}
                tileWidth={114}
                tileHeight={180}
                isSelected={({ id }) => id === inspected.id}
                onPick={({ id }) => onInspect(id)}
                tip={() => undefined}
                thumb={(each) => (
                    <>
                        <span className="roster-figure">
                            <Thumb sitter={sitterOf(each)} framing={FRAMING} />
                        </span>
                        <span className="roster-family caption" data-family={familyOf(each)}>
                            {each.id === own && <Icon name="check" />}
                        </span>
                    </>
                )}
            />
        </Panel>
    );
}
