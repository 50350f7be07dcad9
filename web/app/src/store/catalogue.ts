// What a wardrobe offers: `constants.json` of docs/protocol.md.
import type { Catalogue, Constants, Entry, Slot } from './protocol.js';

export type { Augment, Catalogue, Entry, Finish, LimbSet } from './protocol.js';

/** Traits that the character must have, and must lack. */
export type Needs = Pick<Entry, 'needs' | 'excludes'>;

export interface Wardrobe extends Constants {
    /** The start of its routes. */
    base: string;
}

export function fits({ needs = [], excludes = [] }: Needs, traits: readonly string[]): boolean {
    return (
        needs.every((trait) => traits.includes(trait)) && !excludes.some((trait) => traits.includes(trait))
    );
}

const indexes = new WeakMap<readonly Entry[], Map<string, Entry>>();

export function entryById<Item extends Entry>(list: readonly Item[], id: string | null | undefined) {
    const index = indexes.get(list) ?? new Map(list.map((entry) => [entry.id, entry]));
    indexes.set(list, index);
    return index.get(id ?? '') as Item | undefined;
}

const slotLists = new WeakMap<Slot, readonly Entry[]>();

/** All that can go in a slot: the same array each time. */
export function entriesOf(catalogue: Catalogue, slot: Slot): readonly Entry[] {
    const entries =
        slotLists.get(slot) ??
        catalogue[slot.kind === 'part' ? 'parts' : slot.kind].filter(
            (entry) => (entry.slot ?? slot.id) === slot.id,
        );
    slotLists.set(slot, entries);
    return entries;
}
