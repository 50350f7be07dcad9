import {
    type Catalogue,
    type CharacterView,
    type Entry,
    entriesOf,
    entryById,
    type Preferences,
    type Slot,
    type State,
} from '../store/index.js';
import type { IconName } from '../widgets/index.js';
import { type Framing, framingOf } from './framing.js';
import { type Paint, storedAt } from './paints.js';
import type { ThumbCharacter } from './thumbnails.js';

/** A tile that stands for no entry. */
export interface Blank {
    name: string;
    icon: IconName;
    isChosen(view: CharacterView): boolean;
    patch(view: CharacterView): Preferences;
}

/** A list that one entry is chosen from. */
export interface EntryList {
    id: string;
    name: string;
    /** The wardrobe's name for its entries. */
    kind: string;
    entries: readonly Entry[];
    blanks: readonly Blank[];
    framing?: Framing;
    /** The id of the entry that is chosen. */
    chosen(view: CharacterView): string | null | undefined;
    patch(entry: Entry, state: State): Preferences;
    /** The character that shows an entry off. */
    thumbCharacter(entry: Entry): ThumbCharacter;
}

/** What the lists of all slots have in common. */
export function slotList(
    catalogue: Catalogue,
    slot: Slot,
): Omit<EntryList, 'blanks' | 'patch' | 'thumbCharacter'> {
    const { id, name, kind } = slot;
    const chosen = (view: CharacterView) => view.slots[id]?.id;
    return { id, name, kind, entries: entriesOf(catalogue, slot), framing: framingOf(slot), chosen };
}

/** The colours of what a slot holds. Unless `patch` says otherwise, they are the slot's and pass to its next entry. */
export function slotPaint(
    catalogue: Catalogue,
    slot: Slot,
    view: CharacterView,
    patch = slot.color_key && storedAt(slot.color_key),
): Paint | undefined {
    const { id, colors = [], own_colors } = view.slots[slot.id] ?? {};
    const { color_key, swatches = '' } = slot;
    if (!id || !patch) {
        return undefined;
    }
    return {
        id: `${slot.id} ${id}`,
        colors: Array.isArray(color_key) ? colors.slice(0, color_key.length) : colors,
        own: own_colors,
        names: slot.kind === 'eyes' ? ['Eyes', 'Odd eye'] : undefined,
        swatches: catalogue.swatches[slot.kind === 'facial_hair' ? swatches || 'hair' : swatches],
        presets: entryById(entriesOf(catalogue, slot), id)?.presets,
        patch,
    };
}

/** The colours of a whole-image body, such as a silicon's, while the character has one. */
export function bodyPaint(catalogue: Catalogue, { body, own_body_colors }: CharacterView): Paint | undefined {
    const entry = entryById(catalogue.bodies, body.id);
    return (
        entry && {
            id: entry.id,
            colors: body.colors,
            own: own_body_colors,
            presets: entry.presets,
            patch: storedAt('silicon_colors'),
        }
    );
}
