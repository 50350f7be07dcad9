import { stepAt } from './animation.js';
import type { Drawing, Facing, Region } from './drawing.js';
import { type Lit, lightsOff } from './lighting.js';
import { blank, cropped, type Pixels, paste, placed } from './pixels.js';
import { frameArea, posed } from './pose.js';

/** A drawing with its images decoded. */
export interface LoadedDrawing {
    drawing: Drawing;
    strip: Pixels;
    /** Null if nothing moves, or if the patches did not load. */
    patches: Pixels | null;
}

/** One facing as the server drew it, with its patches laid. Both pictures cover the frame. */
export interface FacingSource {
    drawing: Drawing;
    facing: Facing;
    picture: Pixels;
    /** Clear if the drawing has no glow. */
    glow: Pixels;
}

/** Edits a facing's `picture` and `glow`, which are fresh copies, before height, size and light apply. */
export type Retouch = (source: FacingSource) => void;

export interface FacingOptions {
    lights?: boolean;
    bloom?: number;
    /** Milliseconds into the animation. The dark is always still. */
    time?: number;
    retouch?: Retouch;
}

export function regionsOf({ drawing, patches }: LoadedDrawing, facing: Facing): readonly Region[] {
    return (patches && drawing.animation?.facings[facing]) ?? [];
}

export function frameAt({ drawing, strip }: LoadedDrawing, left: number): Pixels {
    return cropped(placed(strip, -left, 0), frameArea(drawing));
}

export function facingSource(loaded: LoadedDrawing, facing: Facing, time = 0): FacingSource {
    const { drawing, patches } = loaded;
    const picture = frameAt(loaded, drawing.frames[facing]);
    for (const region of regionsOf(loaded, facing)) {
        const [x, y, width, height] = region.box;
        const { offset } = stepAt(region, time);
        if (patches && offset >= 0) {
            const left = (drawing.animation?.left ?? 0) + offset;
            paste(picture, placed(cropped(patches, { left, top: 0, width, height }), x, y));
        }
    }
    const glow = drawing.glow_frames ? frameAt(loaded, drawing.glow_frames[facing]) : blank(picture);
    return { drawing, facing, picture, glow };
}

/** One facing at its own pixel size: patches, retouching, rows, size, then light. */
export function drawFacing(loaded: LoadedDrawing, facing: Facing, options: FacingOptions = {}): Lit {
    const { lights = true, bloom, time, retouch } = options;
    const source = facingSource(loaded, facing, lights ? time : 0);
    retouch?.(source);
    const picture = posed(loaded.drawing, source.picture);
    return lights ? { picture, light: null } : lightsOff(picture, posed(loaded.drawing, source.glow), bloom);
}
