import type { Patch, Preferences, Preset } from '../store/index.js';

/** Something's colours, and how to change them. */
export interface Paint {
    /** Another id is another thing, so its first colour is chosen again. */
    id: string;
    colors: readonly string[];
    names?: readonly string[];
    swatches?: readonly string[];
    presets?: readonly Preset[];
    /** The colours that the player has chosen. The rest are null, and follow their defaults. */
    own(character: Preferences): (string | null)[];
    patch(colors: readonly (string | null)[]): Preferences;
}

/** A saved value is one colour, several run together, or a list. */
export function savedColors(value: unknown): (string | null)[] {
    return Array.isArray(value) ? value : typeof value === 'string' ? value.split(/(?=#)/) : [];
}

export function orNull(colors: readonly (string | null)[]): unknown {
    return colors.some(Boolean) ? (colors.length === 1 ? colors[0] : colors) : null;
}

/** Colours kept under one preference, or under one each. */
export function storedAt(key: string | readonly string[]): Pick<Paint, 'own' | 'patch'> {
    if (typeof key === 'string') {
        return {
            own: (character) => savedColors(character[key]),
            patch: (colors) => ({ [key]: orNull(colors) }),
        };
    }
    return {
        own: (character) => key.map((each) => savedColors(character[each])[0] ?? null),
        patch: (colors) => Object.fromEntries(key.map((each, i) => [each, colors[i] ?? null])),
    };
}

export function recolored(paint: Paint, channel: number, color: string): Patch {
    return ({ character }) => {
        const own = paint.own(character);
        return paint.patch(paint.colors.map((_, i) => (i === channel ? color : (own[i] ?? null))));
    };
}
