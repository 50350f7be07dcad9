// What the Character tab edits, besides the body and the skin, read from the wardrobe's slots.

import { type EntryList, slotList } from '../editor/entry-lists.js';
import { keysOf } from '../editor/locks.js';
import { plainCharacterOf } from '../editor/plain-character.js';
import type { Catalogue, CharacterView, Slot, SlotKind, Species } from '../store/index.js';

export interface Feature {
    list: EntryList;
    slot: Slot;
    group: string;
    isGradient: boolean;
    keys: string[];
}

const GROUPS: [kind: SlotKind, group: string][] = [
    ['eyes', 'Body'],
    ['hair', 'Hair'],
    ['facial_hair', 'Hair'],
    ['underwear', 'Underwear'],
    ['part', 'Parts'],
];

/** For a choice that is one preference. `nothing` is what that holds to be empty. */
function keptAt(
    key: string,
    list: Omit<EntryList, 'blanks' | 'patch' | 'thumbCharacter'>,
    nothing: string | null,
): EntryList {
    const isEmpty = (view: CharacterView) => !list.chosen(view);
    return {
        ...list,
        blanks: [{ name: 'None', icon: 'none', isChosen: isEmpty, patch: () => ({ [key]: nothing }) }],
        patch: ({ id }) => ({ [key]: id }),
        thumbCharacter: (entry) => (state) => ({
            ...plainCharacterOf(state),
            [key]: entry.id,
            ...(list.kind === 'underwear' && { preview_pref: 'underwear' }),
        }),
    };
}

function featuresOfSlot(catalogue: Catalogue, slot: Slot, group: string): Feature[] {
    const { key, gradient_key } = slot;
    const list = key && keptAt(key, slotList(catalogue, slot), 'None');
    if (!list) {
        return [];
    }
    const own = { list, slot, group, isGradient: false, keys: keysOf(slot) };
    if (!gradient_key) {
        return [own];
    }
    const gradients = {
        id: gradient_key,
        name: slot.kind === 'facial_hair' ? 'Beard dye' : `${slot.name} dye`,
        kind: 'gradient',
        entries: catalogue.gradients,
        framing: list.framing,
        chosen: (view: CharacterView) => view.slots[slot.id]?.gradient,
    };
    return [own, { ...own, list: keptAt(gradient_key, gradients, null), isGradient: true }];
}

/** Of the parts, those that the species is known for come first. */
export function featuresOf(catalogue: Catalogue, species: Species | undefined): Feature[] {
    const rank = ({ id }: Slot) => Number(!species?.typical_slots.includes(id));
    return GROUPS.flatMap(([kind, group]) =>
        catalogue.slots
            .filter((slot) => slot.kind === kind)
            .sort((a, b) => rank(a) - rank(b))
            .flatMap((slot) => featuresOfSlot(catalogue, slot, group)),
    ).filter(({ list }) => list.entries.length > 0);
}
