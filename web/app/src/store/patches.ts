// JSON merge patches: RFC 7396.
import type { Preferences } from './protocol.js';

export function isObject(value: unknown): value is Preferences {
    return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function merged(target: unknown, patch: Preferences): Preferences {
    const result = new Map(Object.entries(isObject(target) ? target : {}));
    for (const [key, value] of Object.entries(patch)) {
        if (value === null) {
            result.delete(key);
        } else if (value !== undefined) {
            result.set(key, isObject(value) ? merged(result.get(key), value) : value);
        }
    }
    return Object.fromEntries(result);
}

export function patchBetween(from: Preferences, to: Preferences): Preferences {
    const changes = Object.keys({ ...from, ...to }).flatMap((key) => {
        const [before, after = null] = [from[key], to[key]];
        const change = isObject(before) && isObject(after) ? patchBetween(before, after) : after;
        return JSON.stringify(before) === JSON.stringify(after) ? [] : [[key, change]];
    });
    return Object.fromEntries(changes);
}
