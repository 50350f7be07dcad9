// A lock is a set of preferences that randomising leaves alone.
import { getState, keep, type Slot } from '../store/index.js';

export const BODY_KEYS = ['gender', 'body_type', 'muscle_size', 'digitigrade_legs', 'height', 'body_size'];
export const SKIN_KEYS = ['skin_tone', 'mutant_colors_color'];

export function keysOf(slot: Slot): string[] {
    const keys = [slot.key, slot.color_key, slot.glow_key, slot.gradient_key, slot.gradient_color_key];
    return keys.flat().filter((key) => key !== undefined);
}

export function isLocked(locked: readonly string[], keys: readonly string[]): boolean {
    return keys.every((key) => locked.includes(key));
}

export function toggleLock(keys: readonly string[]): void {
    const { locked } = getState();
    const others = locked.filter((key) => !keys.includes(key));
    keep({ locked: isLocked(locked, keys) ? others : [...others, ...keys] });
}
