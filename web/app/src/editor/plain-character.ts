import type { Preferences, State } from '../store/index.js';
import { keysOf } from './locks.js';
import { orNull } from './paints.js';

/** What would hide a choice, or move it out of its frame. */
const LEFT_OUT = ['height', 'body_size', 'augments', 'augment_limb_styles', 'augment_limb_colors', 'job'];
const BASIC_SLOTS = ['uniform', 'shoes'];

/** The character in its basic clothes, at the usual height and size. */
export function plainCharacterOf({ character, view, wardrobe: { catalogue } }: State): Preferences {
    const held = catalogue.slots.filter(({ kind }) => kind === 'held').flatMap(keysOf);
    const texts = catalogue.preferences.filter(({ type }) => type === 'text').map(({ key }) => key);
    const leftOut = new Set([
        ...LEFT_OUT,
        ...texts,
        ...catalogue.hidden_preferences,
        ...held,
        'background_state',
    ]);
    const clothes = BASIC_SLOTS.flatMap((slot) => {
        const { id, shown, own_colors = [] } = view.slots[slot] ?? {};
        return (id ?? shown) ? [[id ?? shown, { greyscale: orNull(own_colors) }]] : [];
    });
    return {
        ...Object.fromEntries(Object.entries(character).filter(([key]) => !leftOut.has(key))),
        preview_pref: 'loadout',
        loadout_list: Object.fromEntries(clothes),
    };
}
