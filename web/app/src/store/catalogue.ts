// What a wardrobe offers: `constants.json` of docs/protocol.md.
import type { Catalogue, Constants, Entry, Slot } from './protocol.js';

export type { Catalogue, Entry };

export interface Wardrobe extends Omit<Constants, 'augment_paint'> {
    /** The start of its routes. */
    base: string;
}

const indexes = new WeakMap<readonly Entry[], Map<string, Entry>>();

export function entryById<Item extends Entry>(list: readonly Item[], id: string | null | undefined) {
    const index = indexes.get(list) ?? new Map(list.map((entry) => [entry.id, entry]));
    indexes.set(list, index);
    return index.get(id ?? '') as Item | undefined;
}

const slotEntries = new WeakMap<Slot, readonly Entry[]>();

/** All that can go in a slot: the same array each time. */
export function entriesOf(catalogue: Catalogue, slot: Slot): readonly Entry[] {
    const entries =
        slotEntries.get(slot) ??
        catalogue[slot.kind === 'part' ? 'parts' : slot.kind].filter(
            (entry) => (entry.slot ?? slot.id) === slot.id,
        );
    slotEntries.set(slot, entries);
    return entries;
}
