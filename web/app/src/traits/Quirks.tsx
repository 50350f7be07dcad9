import { useState } from 'react';
import { change, type Quirk, useCatalogue, useStore, whyNot } from '../store/index.js';
import { matching, Panel, SearchBox } from '../widgets/index.js';

const GROUPS: [name: string, sign: number][] = [
    ['Positive', 1],
    ['Neutral', 0],
    ['Negative', -1],
];

/** The save's own list is edited, so that a quirk that is hidden stays in it. */
function toggled(saved: unknown, { id }: Quirk, isTaken: boolean): unknown[] {
    const names = Array.isArray(saved) ? saved : [];
    const others = names.filter((name) => String(name).toLowerCase() !== id.toLowerCase());
    return isTaken ? others : [...others, id];
}

function QuirkRow({ quirk }: { quirk: Quirk }) {
    const saved = useStore((state) => state.character.all_quirks);
    const isTaken = useStore((state) => state.view.quirks.includes(quirk.id));
    const why = useStore((state) => (isTaken ? undefined : whyNot(state.choices, 'quirk', quirk)));
    return (
        <button
            type="button"
            role="switch"
            className="switch quirk"
            aria-label={quirk.name}
            aria-description={why ?? quirk.description}
            aria-checked={isTaken}
            aria-disabled={Boolean(why)}
            onClick={() => why || change({ all_quirks: toggled(saved, quirk, isTaken) })}
        >
            <span className="switch-track" />
            <b>{quirk.name}</b>
            <span className="quirk-cost">{quirk.cost || ''}</span>
            <small>{why ?? quirk.description}</small>
        </button>
    );
}

export function Quirks() {
    const { quirks, augment_points: budget } = useCatalogue();
    const points = useStore((state) => state.view.points);
    const count = useStore((state) => state.view.quirks.length);
    const [query, setQuery] = useState('');
    const found = matching(quirks, query, ({ name, description = '' }) => `${name} ${description}`);
    return (
        <Panel title="Quirks" tools={<SearchBox label="Search quirks" value={query} onChange={setQuery} />}>
            <p className="caption" role="status">
                {count} taken
                {budget !== undefined && <span className="caption-note">Points left: {budget - points}</span>}
            </p>
            <div className="trait-list">
                {GROUPS.map(([name, sign]) => {
                    const members = found.filter(({ cost }) => Math.sign(cost) === sign);
                    return (
                        members.length > 0 && (
                            <section key={name} aria-label={name}>
                                <h3 className="caption">{name}</h3>
                                {members.map((quirk) => (
                                    <QuirkRow key={quirk.id} quirk={quirk} />
                                ))}
                            </section>
                        )
                    );
                })}
                {found.length === 0 && <p>No quirk matches.</p>}
            </div>
        </Panel>
    );
}
