// A limb in any style, drawn from the server's two sheets.
import { blank, type Facing, type Pixels } from '@likeness/preview';
import { isLeg, LIMB_ZONES, type Limb, type Zone } from './anatomy.js';
import { layOver, mapped, splitColors, tinted, unpacked } from './colors.js';
import { type Sheet, spriteOf, TILE_AREA } from './sheet.js';

const SHINES = ['#fafbff', '#c4c7d0'];

export type LimbLook =
    | { kind: 'finish'; id: string; colors: string }
    | { kind: 'brand' | 'augment'; id: string; takesSkin: boolean }
    | { kind: 'missing' };

/** All that a limb's picture depends on, beside its look. A sheet is null until it has loaded. */
export interface Studio {
    paint: Sheet | null;
    brands: Sheet | null;
    skin: string;
    isHumanoid: boolean;
    isFeminine: boolean;
    isDigitigrade: boolean;
    allowsGlow: boolean;
}

export interface ZoneArt {
    zone: Zone;
    picture: Pixels;
    /** As a drawing's glow: red where it blooms, and black where it blocks. */
    glow: Pixels;
}

export function sheetOf(studio: Studio, look: LimbLook): Sheet | null {
    return look.kind === 'finish' ? studio.paint : studio.brands;
}

function zoneArt(
    studio: Studio,
    look: Extract<LimbLook, { id: string }>,
    zone: Zone,
    facing: Facing,
): ZoneArt | null {
    const sheet = sheetOf(studio, look);
    const isFinish = look.kind === 'finish';
    const base = isFinish ? (studio.isHumanoid ? '-skinh' : '-skin') : '';
    const shapes = [isLeg(zone) && studio.isDigitigrade && '_digi', studio.isFeminine && '_f'];
    const stem = [...shapes.filter(Boolean), '']
        .map((shape) => `${isFinish ? '' : `${look.kind}-`}${look.id}-${zone}${shape}`)
        .find((name) => sheet?.index.has(`${name}${base}-${facing}`));
    const layer = (suffix: string) => spriteOf(sheet, `${stem}${suffix}-${facing}`);
    const skin = layer(base);
    if (!skin) {
        return null;
    }
    const picture = isFinish || look.takesSkin ? tinted(skin, studio.skin) : skin;
    if (isFinish) {
        const colors = splitColors(look.colors);
        const [paint, shine] = [layer('-paint'), layer('-glow')];
        layOver(picture, paint && unpacked(paint, colors.slice(0, 3)));
        layOver(picture, shine && unpacked(shine, [...colors.slice(3), ...SHINES]));
    }
    const lights = studio.allowsGlow ? layer('-lights') : null;
    const blocker = mapped(picture, (color) => [0, 0, 0, color[3]]);
    const glow = layOver(blocker, lights && mapped(lights, (color) => [255, 0, 0, color[3]]));
    return { zone, picture, glow };
}

/** An arm comes with its hand. Null if the sheet has not come, or lacks the limb. */
export function limbArt(studio: Studio, look: LimbLook, limb: Limb, facing: Facing): ZoneArt[] | null {
    if (look.kind === 'missing') {
        return [];
    }
    const arts = LIMB_ZONES[limb].flatMap((zone) => zoneArt(studio, look, zone, facing) ?? []);
    return arts.length > 0 ? arts : null;
}

export function flattened(arts: readonly ZoneArt[], layer: 'picture' | 'glow'): Pixels {
    return layOver(blank(TILE_AREA), ...arts.map((art) => art[layer]));
}

/** The muscular body, in one translucent grey. */
export function silhouette({ paint }: Studio, facing: Facing, alpha: number): Pixels {
    const body = spriteOf(paint, `body-${facing}`) ?? blank(TILE_AREA);
    return mapped(body, ([shade]) => [shade * 0.7, shade * 0.76, shade * 0.82, alpha]);
}
