// What the Character tab edits, besides the body and the skin, read from the wardrobe's slots.
import { keysOf } from '../editor/locks.js';
import { modelOf } from '../editor/model.js';
import { slotRack } from '../editor/racks.js';
import type { Rack } from '../editor/Shelf.js';
import type { Catalogue, Slot, SlotKind, Species } from '../store/index.js';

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
    ['part', 'Parts'],
    ['underwear', 'Underwear'],
];

function featuresOfSlot(catalogue: Catalogue, slot: Slot, group: string): Feature[] {
    const rack = slotRack(catalogue, slot);
    const own = { rack, slot, group, isGradient: false, keys: keysOf(slot) };
    const key = slot.gradient_key;
    if (!key || catalogue.gradients.length === 0) {
        return [own];
    }
    const gradients: Rack = {
        ...rack,
        id: key,
        name: slot.kind === 'facial_hair' ? 'Beard dye' : `${slot.name} dye`,
        kind: 'gradient',
        entries: catalogue.gradients,
        patch: (entry) => ({ [key]: entry?.id ?? null }),
        sitter: (entry) => (state) => ({ ...modelOf(state), [key]: entry.id }),
    };
    return [own, { ...own, rack: gradients, isGradient: true }];
}

/** Of the parts, those that the species is known for come first. */
export function featuresOf(catalogue: Catalogue, species: Species | undefined): Feature[] {
    const rank = ({ id }: Slot) => Number(!species?.typical_slots.includes(id));
    return GROUPS.flatMap(([kind, group]) =>
        catalogue.slots
            .filter((slot) => slot.kind === kind && slot.key)
            .sort((a, b) => rank(a) - rank(b))
            .flatMap((slot) => featuresOfSlot(catalogue, slot, group)),
    ).filter(({ rack }) => rack.entries.length > 0);
}
