// A lock is a set of preferences that randomising leaves alone.
import { type Catalogue, getState, keep, type Slot, type SlotKind } from '../store/index.js';

export const BODY_KEYS = ['gender', 'body_type', 'muscle_size', 'digitigrade_legs', 'height', 'body_size'];
export const SKIN_KEYS = ['skin_tone', 'mutant_colors_color'];

export function keysOf(slot: Slot): string[] {
    const keys = [slot.key, slot.color_key, slot.glow_key, slot.gradient_key, slot.gradient_color_key];
    return keys.flat().filter((key) => key !== undefined);
}

/** Every lock, by name. */
export function locksOf({ slots }: Catalogue): [name: string, keys: string[]][] {
    const ofKind = (...kinds: SlotKind[]) => slots.filter(({ kind }) => kinds.includes(kind)).flatMap(keysOf);
    return Object.entries({
        Species: ['species'],
        Body: BODY_KEYS,
        Skin: SKIN_KEYS,
        Eyes: ofKind('eyes'),
        Hair: ofKind('hair', 'facial_hair'),
        Parts: ofKind('part'),
        Underwear: ofKind('underwear'),
        Job: ['job'],
        Loadout: ['loadout_list', ...ofKind('held')],
        Markings: ['body_markings'],
        Augments: ['augments', 'augment_limb_styles', 'augment_limb_colors'],
    }).filter(([, keys]) => keys.length > 0);
}

/** What randomising is to keep. A whole-image body's colours are edited under the skin and under the job. */
export function keysToKeep(locked: readonly string[]): string[] {
    return isLocked(locked, SKIN_KEYS) || locked.includes('job')
        ? [...locked, 'silicon_colors']
        : [...locked];
}

export function isLocked(locked: readonly string[], keys: readonly string[]): boolean {
    return keys.every((key) => locked.includes(key));
}

export function toggleLock(keys: readonly string[]): void {
    const { locked } = getState();
    const others = locked.filter((key) => !keys.includes(key));
    keep({ locked: isLocked(locked, keys) ? others : [...others, ...keys] });
}
