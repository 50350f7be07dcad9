import { useState } from 'react';
import { useCatalogue, useStore } from '../store/index.js';
import { matching, Panel, SearchBox } from '../widgets/index.js';
import { Control } from './Control.js';

/** Groups that a game's adapter adds follow these. */
const FIRST_GROUPS = ['Quirks', 'Looks'];

export function Details() {
    const { preferences } = useCatalogue();
    const values = useStore((state) => state.view.preferences);
    const [query, setQuery] = useState('');
    const offered = preferences
        .filter(({ key, type }) => type !== 'list' && key in values)
        .map((each) => ({ ...each, id: each.key }));
    const found = matching(offered, query);
    const groups = [...new Set([...FIRST_GROUPS, ...found.map(({ group }) => group)])];
    return (
        <Panel title="Details" tools={<SearchBox label="Search details" value={query} onChange={setQuery} />}>
            <div className="trait-list">
                {groups.map((group) => {
                    const members = found
                        .filter((each) => each.group === group)
                        .sort((a, b) => a.name.localeCompare(b.name));
                    return (
                        members.length > 0 && (
                            <section key={group} aria-label={group}>
                                <h3 className="caption">{group}</h3>
                                <div className="trait-fields">
                                    {members.map((each) => (
                                        <Control key={each.key} preference={each} value={values[each.key]} />
                                    ))}
                                </div>
                            </section>
                        )
                    );
                })}
                {found.length === 0 && <p>No detail matches.</p>}
            </div>
        </Panel>
    );
}
