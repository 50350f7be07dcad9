import type { Preferences, State } from '../store/index.js';

/** What would hide a choice, or move it out of its frame. */
const LEFT_OUT = ['height', 'body_size', 'augments', 'augment_limb_styles', 'augment_limb_colors', 'job'];
const BASIC_SLOTS = ['uniform', 'shoes'];

const models = new WeakMap<object, Preferences>();

/** The character in its basic clothes, at the usual height and size. */
export function modelOf({ character, view, wardrobe: { catalogue } }: State): Preferences {
    const known = models.get(character);
    if (known) {
        return known;
    }
    const held = catalogue.slots.filter(({ kind }) => kind === 'held').map(({ key }) => key);
    const leftOut = new Set([...LEFT_OUT, ...catalogue.hidden_preferences, ...held, 'background_state']);
    const loadout = (character.loadout_list ?? {}) as Preferences;
    const clothes = BASIC_SLOTS.flatMap((slot) => view.slots[slot]?.id ?? view.slots[slot]?.shown ?? []);
    const model = {
        ...Object.fromEntries(Object.entries(character).filter(([key]) => !leftOut.has(key))),
        preview_pref: 'loadout',
        loadout_list: Object.fromEntries(clothes.map((id) => [id, loadout[id] ?? {}])),
    };
    models.set(character, model);
    return model;
}
