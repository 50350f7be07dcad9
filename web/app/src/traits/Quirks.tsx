import { change, useCatalogue, useStore, whyNot } from '../store/index.js';
import { Checklist, type Row, toggled } from './Checklist.js';

const GROUPS = ['Negative', 'Neutral', 'Positive'];

export function Quirks() {
    const { quirks, augment_points: budget } = useCatalogue();
    const saved = useStore((state) => state.character.all_quirks);
    const taken = useStore((state) => state.view.quirks);
    const points = useStore((state) => state.view.points);
    const choices = useStore((state) => state.choices);
    const rows = [...quirks]
        .sort((a, b) => Math.sign(b.cost) - Math.sign(a.cost))
        .map((quirk): Row => {
            const isTaken = taken.includes(quirk.id);
            return {
                ...quirk,
                group: GROUPS[Math.sign(quirk.cost) + 1],
                isTaken,
                why: whyNot(choices, 'quirk', quirk),
                toggle: () => change({ all_quirks: toggled(saved, quirk.id, isTaken) }),
            };
        });
    const note = budget === undefined ? undefined : `Points left: ${budget - points}`;
    return <Checklist name="Quirks" rows={rows} note={note} />;
}
