import { entryById } from '../../store/catalogue.js';
import { refusalOf } from '../../store/choices.js';
import type { Entry, MarkingView } from '../../store/protocol.js';
import type { Zone } from '../art/anatomy.js';
import type { MarkingTrial } from '../art/try-on.js';
import type { CharacterInfo } from '../character-info.js';
import type { Option } from '../room/Picker.js';

/** A marking that is worn, by its zone and its entry. Without `id`, it is the zone's first free place. */
export interface Place {
    zone: Zone;
    id?: string;
}

export interface WornMarking extends MarkingView {
    name: string;
}

export interface MarkingChoice extends Option {
    entry: Entry;
    /** The id of the marking whose place it takes. */
    replaced: string | undefined;
    trial: MarkingTrial;
}

/** Lowest first. */
export function markingsOn({ catalogue, view }: CharacterInfo, zone: Zone): WornMarking[] {
    return (view.markings[zone] ?? []).map((marking) => ({
        ...marking,
        name: entryById(catalogue.markings, marking.id)?.name ?? marking.id,
    }));
}

/** For a free place, a marking that has a rival is offered in that one's place instead. */
export function markingChoices(info: CharacterInfo, { zone, id: swapped }: Place): MarkingChoice[] {
    const worn = markingsOn(info, zone);
    const listed = info.catalogue.markings.filter(({ zones }) => zones?.includes(zone));
    return listed.flatMap((entry) => {
        const { id, name } = entry;
        const refusal = refusalOf(info.choices.zones[zone]?.markings, id);
        const rival = worn.find((marking) => marking.id === refusal?.rival);
        const replaced = swapped ?? rival?.id;
        const index = worn.findIndex((marking) => marking.id === replaced);
        const above = index < 0 ? [] : worn.slice(index + 1).map((marking) => marking.id);
        const glows = Boolean(worn[index]?.glows);
        const choice = {
            id,
            title: name,
            entry,
            replaced,
            ...(rival &&
                (rival.id === replaced ? { note: `replaces ${rival.name}` } : { whyNot: refusal?.why })),
            isInstalled: worn.some((marking) => marking.id === id),
            trial: { zone, id, replaces: index < 0 ? undefined : index, above, glows },
        };
        return refusal?.sort === 'unfit' ? [] : choice;
    });
}
