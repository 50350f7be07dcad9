/** Hue in degrees; saturation and value from 0 to 1. */
export interface Hsv {
    hue: number;
    saturation: number;
    value: number;
}

/** `#rrggbb` in lower case, from that or `#rgb` with or without the `#`. Null for anything else. */
export function parseColor(text: string): string | null {
    const digits = /^#?([\da-f]{3}|[\da-f]{6})$/.exec(text.trim().toLowerCase())?.[1];
    return digits ? `#${digits.length === 3 ? digits.replace(/./g, '$&$&') : digits}` : null;
}

export function rgbOf(color: string): [red: number, green: number, blue: number] {
    const packed = Number.parseInt(color.slice(1, 7), 16);
    return [packed >> 16, (packed >> 8) & 255, packed & 255];
}

export function hsvOf(color: string): Hsv {
    const [red, green, blue] = rgbOf(color);
    const most = Math.max(red, green, blue);
    const range = most - Math.min(red, green, blue);
    const sixths =
        most === red ? green - blue : most === green ? blue - red + 2 * range : red - green + 4 * range;
    return {
        hue: range && ((sixths / range) * 60 + 360) % 360,
        saturation: most && range / most,
        value: most / 255,
    };
}

export function colorOf({ hue, saturation, value }: Hsv): string {
    const channel = (offset: number) => {
        const sector = (offset + hue / 60) % 6;
        const level = value * (1 - saturation * Math.max(0, Math.min(sector, 4 - sector, 1)));
        return Math.round(level * 255)
            .toString(16)
            .padStart(2, '0');
    };
    return `#${channel(5)}${channel(3)}${channel(1)}`;
}
