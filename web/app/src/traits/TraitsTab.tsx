import { useState } from 'react';
import { Portrait } from '../character/Portrait.js';
import { useCatalogue, useStore } from '../store/index.js';
import { Choices, Panel } from '../widgets/index.js';
import { Carried } from './Carried.js';
import { Details } from './Details.js';
import { ListPreference } from './ListPreference.js';
import { Quirks } from './Quirks.js';

function Lists() {
    const { quirks, preferences, held } = useCatalogue();
    const values = useStore((state) => state.view.preferences);
    const [wanted, setWanted] = useState('');
    const lists = [
        ...(quirks.length > 0 ? [{ id: 'all_quirks', name: 'Quirks', body: <Quirks /> }] : []),
        ...preferences
            .filter(({ key, type }) => type === 'list' && key in values)
            .map((each) => ({
                id: each.key,
                name: each.name,
                body: <ListPreference key={each.key} preference={each} />,
            })),
        ...(held.some(({ group }) => group)
            ? [{ id: 'loadout_list', name: 'Carried', body: <Carried /> }]
            : []),
    ];
    const open = lists.find(({ id }) => id === wanted) ?? lists[0];
    return (
        open && (
            <Panel title={open.name} className="trait-lists">
                {lists.length > 1 && (
                    <Choices
                        label="List"
                        options={lists}
                        value={open.id}
                        onChange={({ id }) => setWanted(id)}
                    />
                )}
                {open.body}
            </Panel>
        )
    );
}

/** A game's quirks, what its loadout carries, and its own preferences. */
export function TraitsTab() {
    const { preferences } = useCatalogue();
    return (
        <div className="traits-tab staged">
            <Portrait />
            <Lists />
            {preferences.length > 0 && <Details />}
        </div>
    );
}
