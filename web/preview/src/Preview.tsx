import {
    type CSSProperties,
    type ReactNode,
    type Ref,
    useEffect,
    useId,
    useImperativeHandle,
    useLayoutEffect,
    useRef,
} from 'react';
import { Character } from './Character.js';
import { useViewport } from './camera.js';
import { type Controls, useControls } from './controls.js';
import { type Drawing, FACINGS, TILE } from './drawing.js';
import type { Retouch } from './facing.js';
import { type Layout, PLINTH_HEIGHT } from './fit.js';
import type { Point } from './geometry.js';
import { type GestureTarget, listenToGestures } from './gestures.js';
import { pressKey } from './keys.js';
import { Loader } from './Loader.js';
import { useDrawing, useFloorTile } from './load.js';
import { Motif, type MotifName } from './Motif.js';
import { movedView, screenToFrame, unpannedView, type View } from './view.js';

const DRAG_PER_QUARTER = -40;
const CHAMBER_DRAG_PER_QUARTER = 28;
const CORNER: Point = { x: 0, y: 0 };

/** A point of the stage, and what is under it. */
export interface Spot {
    point: Point;
    /** The frame's pixel as the server drew it, or null beside the frame. */
    pixel: Point | null;
    view: View;
}

export interface PreviewProps extends Partial<Controls> {
    /** The same object until it changes. Without one, the loader shows. */
    drawing: Drawing | null | undefined;
    /** A newer drawing is on its way. */
    pending?: boolean | 0 | 1;
    /** The address of a 32x32 tile. */
    floor?: string | null;
    bloom?: number;
    motif?: MotifName;
    maxScale?: number;
    /** The same function until its effect changes. */
    retouch?: Retouch;
    /** Layers that arrive, zoom and pan with the character, and can blend with it. */
    overlay?(view: View): ReactNode;
    /** Layers over the whole stage that arrive with the character, and stay put as it pans. */
    fixedOverlay?(view: View): ReactNode;
    onTap?(spot: Spot): void;
    onHover?(spot: Spot | null): void;
    /** Told of every turn, zoom, resize, new drawing and move of a pan. */
    onView?(view: View): void;
    /** The element inside the casing, from whose top left corner points are measured. */
    stageRef?: Ref<HTMLDivElement>;
    label?: string;
    className?: string;
    style?: CSSProperties;
    /** Laid over the casing: a key or a caption. */
    children?: ReactNode;
}

/** One tile larger than the stage each way, so that a pan need only shift it by less than a tile. */
function floorStyle({ feet, scale }: Layout, url: string | undefined): CSSProperties {
    const tile = TILE * scale;
    return {
        left: -tile,
        top: -tile,
        backgroundImage: url && `url(${JSON.stringify(url)})`,
        backgroundSize: `${tile}px ${tile}px`,
        backgroundPosition: `${feet.x + tile / 2}px ${feet.y}px`,
    };
}

function figureStyle({ drawing, origin, scale }: View): CSSProperties & { '--preview-pixel': string } {
    const { width, height } = drawing;
    return {
        left: origin.x,
        top: origin.y,
        width: width * scale,
        height: height * scale,
        '--preview-pixel': `${scale}px`,
    };
}

function isSameView(a: View, b: View | null): boolean {
    const isSamePlace = a.scale === b?.scale && a.origin.x === b.origin.x && a.origin.y === b.origin.y;
    return isSamePlace && a.drawing === b.drawing && a.facing === b.facing;
}

export function Preview(props: PreviewProps) {
    const own = useControls();
    const { motif = 'portrait', facing = own.facing, lights = own.lights } = props;
    const onTurn = props.onTurn ?? (props.facing ? undefined : own.onTurn);
    const onLights = props.onLights ?? (props.lights === undefined ? own.onLights : undefined);
    const isChamber = motif === 'chamber';
    const hasFloor = !isChamber && motif !== 'club';

    const { loaded, error } = useDrawing(props.drawing);
    const floorTile = useFloorTile(hasFloor ? props.floor : null);
    const reported = useRef<View | null>(null);
    const viewport = useViewport(loaded, { maxScale: props.maxScale, onPlinth: isChamber }, (shift) => {
        const moved = view && movedView(view, shift);
        if (moved && !isSameView(moved, reported.current)) {
            reported.current = moved;
            props.onView?.(moved);
        }
    });
    const { layout, stage } = viewport;
    const view: View | null = loaded && layout && unpannedView(loaded.drawing, facing, layout);
    useImperativeHandle(props.stageRef, () => stage.current as HTMLDivElement, [stage]);

    const spotAt = (at: Point): Spot | null => {
        const corner = stage.current?.getBoundingClientRect();
        if (!view || !corner) {
            return null;
        }
        const point = { x: at.x - corner.left, y: at.y - corner.top };
        const panned = movedView(view, viewport.shift());
        return { point, pixel: screenToFrame(panned, point), view: panned };
    };
    const target: GestureTarget = {
        camera: viewport.camera,
        pixelsPerQuarter: isChamber ? CHAMBER_DRAG_PER_QUARTER : DRAG_PER_QUARTER,
        turn: (quarters) => onTurn?.(quarters),
        tap: (at) => {
            const spot = spotAt(at);
            if (spot) {
                props.onTap?.(spot);
            }
        },
        hover: (at) => props.onHover?.(at && spotAt(at)),
    };
    const latestTarget = useRef(target);
    useLayoutEffect(() => {
        latestTarget.current = target;
    });
    useEffect(
        () => (stage.current ? listenToGestures(stage.current, () => latestTarget.current) : undefined),
        [stage],
    );

    const helpId = useId();
    const isWaiting = Boolean(props.pending) || (!loaded && !error);
    // Counted so that the right arrow raises it, as it does any slider.
    const quarters = FACINGS.indexOf(facing) * Math.sign(target.pixelsPerQuarter);
    return (
        <div
            className={`lk-preview ${props.className ?? ''}`.trim()}
            style={props.style}
            data-motif={motif}
            data-lights={lights ? 'on' : 'off'}
        >
            <div
                ref={stage}
                className="lk-preview-stage"
                role="slider"
                tabIndex={0}
                aria-label={props.label ?? 'Character preview'}
                aria-describedby={helpId}
                aria-valuemin={0}
                aria-valuemax={3}
                aria-valuenow={quarters & 3}
                aria-valuetext={`Facing ${facing}`}
                data-facing={facing}
                data-zoom={layout?.level}
                data-drawing={loaded?.drawing.id}
                onKeyDown={(event) => {
                    if (pressKey(event, target, onLights && (() => onLights(!lights)))) {
                        event.preventDefault();
                    }
                }}
            >
                {layout && hasFloor && (
                    <div
                        ref={viewport.floor}
                        className="lk-preview-floor"
                        style={floorStyle(layout, floorTile?.url)}
                    />
                )}
                {isChamber && <div className="lk-preview-plinth" style={{ height: PLINTH_HEIGHT }} />}
                {loaded && view && (
                    <div key={`${view.drawing.slot} ${view.drawing.species}`} className="lk-preview-arrival">
                        <div ref={viewport.figure} className="lk-preview-figure" style={figureStyle(view)}>
                            <Character
                                loaded={loaded}
                                facing={facing}
                                lights={lights}
                                bloom={props.bloom}
                                retouch={props.retouch}
                                floorTile={hasFloor ? floorTile?.pixels : undefined}
                            />
                            {props.overlay?.({ ...view, origin: CORNER })}
                        </div>
                        {props.fixedOverlay?.(view)}
                    </div>
                )}
                {layout && hasFloor && (
                    <Motif name={motif} scale={layout.fitted.scale} floor={layout.fitted.feet.y} />
                )}
            </div>
            {isWaiting && <Loader />}
            {error && (
                <p className="lk-preview-error" role="alert">
                    This drawing cannot be shown. {error.message}
                </p>
            )}
            <span id={helpId} hidden>
                Left and right turn.
                {!isChamber && ' Up and down zoom, Shift with an arrow pans, and Home fits.'}
                {onLights && ' L switches the lights.'}
            </span>
            {props.children}
        </div>
    );
}
