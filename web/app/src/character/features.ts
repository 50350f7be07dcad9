// What the Character tab edits, besides the body and the skin, read from the wardrobe's slots.
import { keysOf } from '../editor/locks.js';
import { modelOf } from '../editor/model.js';
import { type Rack, slotRack } from '../editor/racks.js';
import type { Catalogue, CharacterView, Slot, SlotKind, Species } from '../store/index.js';

export interface Feature {
    rack: Rack;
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
function keptAt(key: string, list: Omit<Rack, 'blanks' | 'patch' | 'sitter'>, nothing: string | null): Rack {
    const isEmpty = (view: CharacterView) => !list.chosen(view);
    return {
        ...list,
        blanks: [{ name: 'None', icon: 'none', isChosen: isEmpty, patch: () => ({ [key]: nothing }) }],
        patch: ({ id }) => ({ [key]: id }),
        sitter: (entry) => (state) => ({
            ...modelOf(state),
            [key]: entry.id,
            ...(list.kind === 'underwear' && { preview_pref: 'underwear' }),
        }),
    };
}

function featuresOfSlot(catalogue: Catalogue, slot: Slot, group: string): Feature[] {
    const { key, gradient_key } = slot;
    const rack = key && keptAt(key, slotRack(catalogue, slot), 'None');
    if (!rack) {
        return [];
    }
    const own = { rack, slot, group, isGradient: false, keys: keysOf(slot) };
    if (!gradient_key) {
        return [own];
    }
    const gradients = {
        id: gradient_key,
        name: slot.kind === 'facial_hair' ? 'Beard dye' : `${slot.name} dye`,
        kind: 'gradient',
        entries: catalogue.gradients,
        framing: rack.framing,
        chosen: (view: CharacterView) => view.slots[slot.id]?.gradient,
    };
    return [own, { ...own, rack: keptAt(gradient_key, gradients, null), isGradient: true }];
}

/** Of the parts, those that the species is known for come first. */
export function featuresOf(catalogue: Catalogue, species: Species | undefined): Feature[] {
    const rank = ({ id }: Slot) => Number(!species?.typical_slots.includes(id));
    return GROUPS.flatMap(([kind, group]) =>
        catalogue.slots
            .filter((slot) => slot.kind === kind)
            .sort((a, b) => rank(a) - rank(b))
            .flatMap((slot) => featuresOfSlot(catalogue, slot, group)),
    ).filter(({ rack }) => rack.entries.length > 0);
}
