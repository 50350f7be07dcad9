import { type Catalogue, entryById, fits } from '../../store/catalogue.js';
import type { Marking } from '../../store/protocol.js';
import type { Zone } from '../art/anatomy.js';
import type { MarkingTrial } from '../art/try-on.js';
import type { Option } from '../stage/Picker.js';

export const MOST_MARKINGS = 3;

/** One of a zone's three places. */
export interface Place {
    zone: Zone;
    index: number;
}

export interface MarkingChoice extends Option {
    trial: MarkingTrial;
}

/** A zone takes one marking of a group. So in an empty place, a rival of one that is worn takes that one's place. */
export function markingChoices(
    catalogue: Catalogue,
    traits: readonly string[],
    worn: readonly Marking[],
    { zone, index }: Place,
): MarkingChoice[] {
    const groups = worn.map(({ id }) => entryById(catalogue.markings, id)?.group);
    return catalogue.markings
        .filter((marking) => marking.zones?.includes(zone) && fits(marking, traits))
        .map(({ id, name, group }) => {
            const isInstalled = worn.some((marking) => marking.id === id);
            const rival = group && !isInstalled ? groups.indexOf(group) : -1;
            const replaces = worn[index] ? index : rival < 0 ? undefined : rival;
            const isDisabled = rival >= 0 && rival !== replaces;
            const above = replaces === undefined ? [] : worn.slice(replaces + 1).map((marking) => marking.id);
            const glows = Boolean(worn[replaces ?? -1]?.emissive);
            return {
                id,
                title: name,
                note: worn[rival] && `${isDisabled ? 'cannot go with' : 'replaces'} ${worn[rival].name}`,
                isInstalled,
                isDisabled,
                trial: { zone, id, replaces, above, glows },
            };
        });
}
