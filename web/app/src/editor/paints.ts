import type { OwnColors, Preferences, Preset } from '../store/index.js';

/** Something's colours, and how to change them. */
export interface Paint {
    /** Another id is another thing, so its first colour is chosen again. */
    id: string;
    colors: readonly string[];
    /** Those that the player has chosen. The rest follow their defaults. */
    own: OwnColors | undefined;
    names?: readonly string[];
    swatches?: readonly string[];
    presets?: readonly Preset[];
    patch(own: OwnColors): Preferences;
}

export function orNull(colors: OwnColors): unknown {
    return colors.some(Boolean) ? (colors.length === 1 ? colors[0] : colors) : null;
}

/** For colours that are kept under one preference, or under one each. */
export function storedAt(key: string | readonly string[]): Paint['patch'] {
    return (colors) =>
        typeof key === 'string'
            ? { [key]: orNull(colors) }
            : Object.fromEntries(key.map((each, i) => [each, colors[i] ?? null]));
}

export function recolored({ colors, own, patch }: Paint, channel: number, color: string): Preferences {
    return patch(colors.map((_, i) => (i === channel ? color : (own?.[i] ?? null))));
}
