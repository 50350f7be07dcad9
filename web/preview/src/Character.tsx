import { memo, useLayoutEffect, useMemo, useRef } from 'react';
import { play } from './animation.js';
import type { Facing } from './drawing.js';
import { drawFacing, type LoadedDrawing, type Retouch, regionsOf } from './facing.js';
import { litFloor } from './lighting.js';
import { layerStyle, PixelLayer, paint } from './PixelCanvas.js';
import { type Pixels, placed } from './pixels.js';
import { posedArea, tileArea } from './pose.js';

interface CharacterProps {
    loaded: LoadedDrawing;
    facing: Facing;
    lights: boolean;
    bloom?: number;
    retouch?: Retouch;
    floorTile?: Pixels;
}

/** The character at its own pixel size, over the floor that its bloom lights. CSS does the zoom. */
export const Character = memo(function Character(props: CharacterProps) {
    const { loaded, facing, lights, bloom, retouch, floorTile } = props;
    const canvas = useRef<HTMLCanvasElement>(null);
    const area = posedArea(loaded.drawing);
    const { left, top } = tileArea(loaded.drawing);

    const dark = useMemo(
        () => (lights ? null : drawFacing(loaded, facing, { lights, bloom, retouch })),
        [loaded, facing, lights, bloom, retouch],
    );
    const spill = useMemo(
        () => dark?.light && floorTile && litFloor(dark.light, placed(floorTile, left, top)),
        [dark, floorTile, left, top],
    );
    const clock = useMemo(
        () => ({ regions: lights ? regionsOf(loaded, facing) : [], start: performance.now() }),
        [loaded, facing, lights],
    );
    useLayoutEffect(
        () =>
            play(clock.regions, clock.start, (time) =>
                paint(canvas.current, (dark ?? drawFacing(loaded, facing, { time, retouch })).picture),
            ),
        [clock, dark, loaded, facing, retouch],
    );

    return (
        <>
            {spill && <PixelLayer pixels={spill} />}
            <canvas
                ref={canvas}
                className="lk-preview-character"
                width={area.width}
                height={area.height}
                style={layerStyle(area)}
                data-tile-left={left - area.left}
                data-tile-top={top - area.top}
            />
        </>
    );
});
