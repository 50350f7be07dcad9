import {
    type Catalogue,
    type CharacterView,
    entriesOf,
    entryById,
    type Preferences,
    type Slot,
} from '../store/index.js';
import { framingOf } from './framing.js';
import { modelOf } from './model.js';
import { orNull, type Paint, savedColors, storedAt } from './paints.js';
import type { Rack } from './Shelf.js';

type Loadout = Record<string, { greyscale?: unknown } | undefined> | undefined;

/** A slot with a preference of its own keeps its choice there. The others take theirs from the loadout. */
export function slotRack(catalogue: Catalogue, slot: Slot): Rack {
    const { id, name, kind, key } = slot;
    return {
        id,
        name,
        kind,
        entries: entriesOf(catalogue, slot),
        framing: framingOf(slot),
        none: key ? 'None' : 'As issued',
        sitter: (entry) => (state) => {
            const model = modelOf(state);
            if (key) {
                return {
                    ...model,
                    [key]: entry.id,
                    ...(kind === 'underwear' && { preview_pref: 'underwear' }),
                };
            }
            const own = (state.character.loadout_list as Loadout)?.[entry.id] ?? {};
            const others = Object.entries(model.loadout_list as Preferences).filter(
                ([worn]) => entryById(catalogue.clothing, worn)?.slot !== id,
            );
            return { ...model, loadout_list: Object.fromEntries([...others, [entry.id, own]]) };
        },
        patch(entry) {
            if (key) {
                return { [key]: entry?.id ?? 'None' };
            }
            // The server takes out the item whose place this takes, so it is one change and one drawing.
            return ({ view }) => {
                const item = entry?.id ?? view.slots[id]?.id;
                return item ? { loadout_list: { [item]: entry && {} } } : {};
            };
        },
    };
}

export function slotPaint(catalogue: Catalogue, slot: Slot, view: CharacterView): Paint | undefined {
    const { id, colors = [] } = view.slots[slot.id] ?? {};
    const { key, color_key, swatches = '' } = slot;
    if (!id || (key && !color_key)) {
        return undefined;
    }
    const inLoadout: Pick<Paint, 'own' | 'patch'> = {
        own: (character) => savedColors((character.loadout_list as Loadout)?.[id]?.greyscale),
        patch: (own) => ({ loadout_list: { [id]: { greyscale: orNull(own) } } }),
    };
    return {
        id: `${slot.id} ${id}`,
        colors: Array.isArray(color_key) ? colors.slice(0, color_key.length) : colors,
        names: slot.kind === 'eyes' ? ['Eyes', 'Odd eye'] : undefined,
        swatches: catalogue.swatches[slot.kind === 'facial_hair' ? swatches || 'hair' : swatches],
        presets: entryById(entriesOf(catalogue, slot), id)?.presets,
        ...(color_key ? storedAt(color_key) : inLoadout),
    };
}

/** The colours of a whole-image body, such as a silicon's, while the character has one. */
export function bodyPaint(catalogue: Catalogue, { body }: CharacterView): Paint | undefined {
    const entry = entryById(catalogue.bodies, body.id);
    return (
        entry && { id: entry.id, colors: body.colors, presets: entry.presets, ...storedAt('silicon_colors') }
    );
}
