import { useMemo } from 'react';
import { SkinMenu } from '../loadout/SkinMenu.js';
import { change, useCatalogue, useStore, whyNot } from '../store/index.js';
import { Checklist, type Row } from './Checklist.js';

/** What the game's loadout puts in a pocket, a bag or a hand. */
export function Carried() {
    const { held } = useCatalogue();
    const carried = useStore((state) => state.view.carried);
    const choices = useStore((state) => state.choices);
    const items = useMemo(
        () =>
            held
                .filter(({ group }) => group)
                .map((item) => ({ ...item, group: `${item.group} (at most ${item.room})` }))
                .sort((a, b) => a.group.localeCompare(b.group) || a.name.localeCompare(b.name)),
        [held],
    );
    const rows = items.map((item): Row => {
        const own = carried.find(({ id }) => id === item.id);
        return {
            ...item,
            isTaken: Boolean(own),
            why: whyNot(choices, 'carried', item),
            toggle: () => change({ loadout_list: { [item.id]: own ? null : {} } }),
            detail: <SkinMenu item={item} skin={own?.skin} />,
        };
    });
    return <Checklist name="Carried items" rows={rows} />;
}
