// What a wardrobe offers: `constants.json` of docs/protocol.md.

export interface Needs {
    /** Traits that the character must have, and must lack. */
    needs?: string[];
    excludes?: string[];
}

export interface Preset<Colors = string[]> {
    name: string;
    colors: Colors;
}

export interface Entry extends Needs {
    id: string;
    name: string;
    description?: string;
    slot?: string;
    colors?: string[];
    presets?: Preset[];
    zones?: string[];
}

export interface Species extends Entry {
    family?: string;
    skin: 'color' | 'tone' | 'none';
    legs: ('plantigrade' | 'digitigrade')[];
    typical_slots: string[];
    body?: string;
}

export interface Augment extends Entry {
    cost: number;
    slots: string[];
    default_style?: string;
    greyscale?: boolean;
    missing?: boolean;
    digitigrade?: boolean;
    head_hides: string[];
}

export interface LimbSet extends Entry {
    digitigrade?: boolean;
    channels?: Record<string, string>;
}

export type SlotKind = 'eyes' | 'hair' | 'facial_hair' | 'part' | 'underwear' | 'clothing' | 'held';

export interface Slot extends Needs {
    id: string;
    name: string;
    kind: SlotKind;
    zone?: string;
    /** Its preferences. Clothing has none, since it comes from the job and the loadout. */
    key?: string;
    color_key?: string | string[];
    glow_key?: string;
    gradient_key?: string;
    gradient_color_key?: string;
    swatches?: string;
}

export interface Catalogue {
    slots: Slot[];
    swatches: Record<string, string[]>;
    hidden_preferences: string[];
    augment_points?: number;
    species: Species[];
    limbs: LimbSet[];
    brands: LimbSet[];
    finishes: LimbSet[];
    augments: Augment[];
    implants: (Entry & { slot: string; cost: number; visible?: boolean })[];
    markings: (Entry & { group?: string })[];
    jobs: (Entry & { body?: string })[];
    bodies: Entry[];
    eyes: Entry[];
    hair: Entry[];
    facial_hair: Entry[];
    gradients: Entry[];
    parts: Entry[];
    underwear: Entry[];
    clothing: Entry[];
    held: Entry[];
    skin_tones: Entry[];
    heights: Entry[];
    backgrounds: Entry[];
}

export interface Finish {
    id: string;
    channels: Record<string, string>;
    default: string;
    presets: Preset<string>[];
    zones: string[];
}

export interface Wardrobe {
    /** The start of its routes. */
    base: string;
    catalogue: Catalogue;
    background_state: { choices: string[]; tiles: Record<string, string> };
    augment_paint: {
        finishes: Record<string, Finish>;
        brands: Record<string, { key: string; zones: string[] }>;
        swatches: { metal: string[]; lights: string[] };
    };
    marking_presets: { name: string; markings: Record<string, string[]> }[];
    slot_count: number;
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
