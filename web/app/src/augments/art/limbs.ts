// A limb in any style, drawn from the server's two sheets.
import { blank, type Facing, type Pixels } from '@likeness/preview';
import type { StyleArt, Tint } from '../../store/protocol.js';
import { isLeg, LIMB_ZONES, type Limb, type Zone } from './anatomy.js';
import { layOver, mapped, tinted, unpacked } from './colors.js';
import { type Sheet, spriteOf, TILE_AREA } from './sheet.js';

export interface LimbLook {
    /** A missing limb has none. */
    art: StyleArt | undefined;
    colors?: readonly string[];
    isGreyscale?: boolean;
}

/** All that a limb's picture depends on, beside its look. A sheet is null until it has loaded. */
export interface LimbSources {
    paint: Sheet | null;
    brands: Sheet | null;
    bodyColors: Record<string, string>;
    traits: readonly string[];
    allowsGlow: boolean;
}

export interface ZoneArt {
    zone: Zone;
    picture: Pixels;
    /** As a drawing's glow: red where it blooms, and black where it blocks. */
    glow: Pixels;
}

export function isWaiting(sources: LimbSources, { art }: LimbLook): boolean {
    return Boolean(art && !sources[art.sheet]);
}

function painted(sprite: Pixels, tint: Tint, look: LimbLook, { bodyColors }: LimbSources): Pixels {
    const colors = tint.map((source) =>
        typeof source === 'number' ? (look.colors?.[source] ?? '#ffffff') : (bodyColors[source] ?? source),
    );
    const [first, second] = colors;
    return second ? unpacked(sprite, colors) : first ? tinted(sprite, first) : sprite;
}

function zoneArt(
    sources: LimbSources,
    look: LimbLook,
    art: StyleArt,
    zone: Zone,
    facing: Facing,
): ZoneArt | null {
    const sheet = sources[art.sheet];
    const has = (trait: string) => sources.traits.includes(trait);
    const layers = art.layers.map(({ suffix, mutant_suffix, tint, greyscale_tint }) => ({
        suffix: (has('mutant_color') && mutant_suffix) || suffix,
        tint: (look.isGreyscale && greyscale_tint) || tint,
    }));
    const shapes = [isLeg(zone) && has('digitigrade') && '_digi', has('feminine') && '_f'];
    const stem = [...shapes.filter(Boolean), '']
        .map((shape) => `${art.stem}-${zone}${shape}`)
        .find((name) => layers.some(({ suffix }) => sheet?.index.has(`${name}${suffix}-${facing}`)));
    if (!stem) {
        return null;
    }
    const layer = (suffix: string) => spriteOf(sheet, `${stem}${suffix}-${facing}`);
    const picture = blank(TILE_AREA);
    for (const { suffix, tint } of layers) {
        const sprite = layer(suffix);
        layOver(picture, sprite && painted(sprite, tint, look, sources));
    }
    const lights = sources.allowsGlow ? layer('-lights') : null;
    const blocker = mapped(picture, (color) => [0, 0, 0, color[3]]);
    const glow = layOver(blocker, lights && mapped(lights, (color) => [255, 0, 0, color[3]]));
    return { zone, picture, glow };
}

/** An arm comes with its hand. Null if the sheet has not come, or lacks the limb. */
export function limbArt(sources: LimbSources, look: LimbLook, limb: Limb, facing: Facing): ZoneArt[] | null {
    const { art } = look;
    if (!art) {
        return [];
    }
    const arts = LIMB_ZONES[limb].flatMap((zone) => zoneArt(sources, look, art, zone, facing) ?? []);
    return arts.length > 0 ? arts : null;
}

export function flattened(arts: readonly ZoneArt[], layer: 'picture' | 'glow'): Pixels {
    return layOver(blank(TILE_AREA), ...arts.map((art) => art[layer]));
}

/** The muscular body, in one translucent grey. */
export function silhouette({ paint }: LimbSources, facing: Facing, alpha: number): Pixels {
    const body = spriteOf(paint, `body-${facing}`) ?? blank(TILE_AREA);
    return mapped(body, ([shade]) => [shade * 0.7, shade * 0.76, shade * 0.82, alpha]);
}
