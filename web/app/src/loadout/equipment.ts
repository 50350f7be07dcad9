// What the Loadout tab edits: the job, clothing and held items.

import { type Blank, type EntryList, slotList } from '../editor/entry-lists.js';
import { keysOf } from '../editor/locks.js';
import { orNull, storedAt } from '../editor/paints.js';
import { plainCharacterOf } from '../editor/plain-character.js';
import type { ThumbCharacter } from '../editor/thumbnails.js';
import {
    type Catalogue,
    type CharacterView,
    characterKey,
    type Entry,
    entryById,
    type OwnColors,
    type Preferences,
    type Slot,
    type State,
} from '../store/index.js';

export const JOB = 'the job';
/** Head to foot, for the slots that games have in common. Others follow. */
const ORDER = 'head glasses ears mask neck uniform suit gloves belt shoes back id'.split(' ');

/** A save holds only what is worn, so the page keeps the colours of what has been taken off. */
const lastColors = new Map<string, OwnColors>();

export function rememberColors(character: string, view: CharacterView): void {
    for (const [place, { id, own_colors = [] }] of Object.entries(view.slots)) {
        lastColors.set(`${character} ${place} ${id}`, own_colors);
    }
}

/** An item's colours are its own, so a change of either names both. */
export function wearing({ key, color_key }: Slot, id: string, colors: OwnColors): Preferences {
    return key
        ? { [key]: id, ...(color_key && storedAt(color_key)(colors)) }
        : { loadout_list: { [id]: { greyscale: orNull(colors) } } };
}

/** It names the clothes, so that those which this wardrobe cannot show stay in the save. */
export function takingOff(slots: readonly Slot[], view: CharacterView): Preferences {
    const clothes = slots.flatMap(({ id, key }) => (!key && view.slots[id]?.id) || []);
    const nulls = (keys: readonly string[]) => Object.fromEntries(keys.map((key) => [key, null]));
    return { ...nulls(slots.flatMap(keysOf)), ...(clothes.length > 0 && { loadout_list: nulls(clothes) }) };
}

export function atWork(job: string | null): ThumbCharacter {
    return (state) => ({ ...plainCharacterOf(state), job, preview_pref: 'job', loadout_list: {} });
}

/** A hand can also be empty by choice, which the loadout has no way to say. */
function blanksOf(slot: Slot): Blank[] {
    const { id, key } = slot;
    const issued: Blank = {
        name: 'As issued',
        icon: 'badge',
        isChosen: ({ slots }) => !slots[id]?.chosen,
        patch: (view) => takingOff([slot], view),
    };
    const isEmptied = ({ slots }: CharacterView) => Boolean(slots[id]?.chosen && !slots[id].id);
    return key
        ? [issued, { name: 'None', icon: 'none', isChosen: isEmptied, patch: () => ({ [key]: 'None' }) }]
        : [issued];
}

function equipmentList(catalogue: Catalogue, slot: Slot): EntryList {
    const patch = ({ id }: Entry, state: State) => {
        const character = characterKey(state);
        const worn = state.view.slots[slot.id];
        const colors = worn?.id === id ? worn.own_colors : lastColors.get(`${character} ${slot.id} ${id}`);
        return wearing(slot, id, colors ?? []);
    };
    return {
        ...slotList(catalogue, slot),
        blanks: blanksOf(slot),
        patch,
        thumbCharacter: (entry) => (state) => {
            const plain = plainCharacterOf(state);
            const { loadout_list: item, ...held } = patch(entry, state);
            const others = Object.entries(plain.loadout_list as Preferences).filter(
                ([worn]) => entryById(catalogue.clothing, worn)?.slot !== slot.id,
            );
            return {
                ...plain,
                ...held,
                loadout_list: { ...Object.fromEntries(others), ...(item as Preferences) },
            };
        },
    };
}

export function listsOf(catalogue: Catalogue): EntryList[] {
    const rank = ({ id }: Slot) => (ORDER.includes(id) ? ORDER.indexOf(id) : ORDER.length);
    const slots = catalogue.slots.filter(({ kind }) => kind === 'clothing' || kind === 'held');
    const jobs: EntryList = {
        id: JOB,
        name: 'Job',
        kind: 'job',
        entries: catalogue.jobs,
        blanks: [],
        chosen: (view) => view.job,
        patch: ({ id }) => ({ job: id, preview_pref: 'job' }),
        thumbCharacter: ({ id }) => atWork(id),
    };
    const worn = slots.sort((a, b) => rank(a) - rank(b)).map((slot) => equipmentList(catalogue, slot));
    return [jobs, ...worn].filter(({ entries }) => entries.length > 0);
}
