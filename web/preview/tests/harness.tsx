// The page under test: a preview and its buttons, with their controls held above them as a page would.
import {
    type Area,
    blank,
    type Drawing,
    frameToScreen,
    PixelLayer,
    type Point,
    Preview,
    PreviewButtons,
    type PreviewProps,
    paste,
    posed,
    type Retouch,
    tileArea,
    useControls,
    useTurntable,
    type View,
} from '@likeness/preview';
import '@likeness/preview/preview.css';
import { Profiler, StrictMode } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';

export interface Scene
    extends Pick<PreviewProps, 'pending' | 'floor' | 'bloom' | 'motif' | 'maxScale' | 'style'> {
    drawing?: Drawing | null;
    /** Another name mounts another preview. */
    tab?: string;
    /** Leaves the turn and the lights to the preview. */
    alone?: boolean;
    turntable?: boolean;
    /** A pixel of the frame, to multiply by red in an overlay. */
    marked?: Point;
    /** Paints a magenta block, and makes it bloom. */
    retouched?: boolean;
}

const probe = {
    paints: 0,
    renders: 0,
    taps: [] as (Point | null)[],
    hovered: null as Point | null,
    view: null as View | null,
    frameToScreen,
    show,
};
export type Probe = typeof probe;
Object.assign(window, { probe });

const { putImageData } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.putImageData = function (...args: unknown[]) {
    probe.paints++;
    Reflect.apply(putImageData, this, args);
};

function filled(area: Area, color: number[]) {
    const pixels = blank(area);
    pixels.data.set(Array.from(pixels.data, (_, i) => color[i % 4] ?? 0));
    return pixels;
}

const magenta: Retouch = ({ drawing, picture, glow }) => {
    const { left, top } = tileArea(drawing);
    const block = { left: left + 8, top: top + 2, width: 16, height: 30 };
    paste(picture, filled(block, [255, 0, 255, 255]));
    paste(glow, filled(block, [255, 0, 0, 255]));
};

function Harness({ drawing, tab, alone, turntable = false, marked, retouched, ...props }: Scene) {
    const controls = useControls();
    useTurntable(turntable, controls.onTurn);
    const mark = (view: View) =>
        marked && (
            <PixelLayer
                pixels={posed(
                    view.drawing,
                    filled({ left: marked.x, top: marked.y, width: 1, height: 1 }, [255, 0, 0, 255]),
                )}
                style={{ mixBlendMode: 'multiply' }}
            />
        );
    return (
        <Profiler id="preview" onRender={() => probe.renders++}>
            <div className={props.motif === 'club' ? 'lk-club-mirror' : undefined}>
                <Preview
                    key={tab}
                    drawing={drawing}
                    {...props}
                    {...(alone ? {} : controls)}
                    retouch={retouched ? magenta : undefined}
                    overlay={mark}
                    fixedOverlay={(view) => (
                        <i style={{ position: 'absolute', left: view.origin.x, top: view.origin.y }} />
                    )}
                    onTap={({ pixel }) => probe.taps.push(pixel)}
                    onHover={(spot) => Object.assign(probe, { hovered: spot?.pixel ?? null })}
                    onView={(view) => Object.assign(probe, { view })}
                />
            </div>
            <PreviewButtons {...controls} />
        </Profiler>
    );
}

const root = createRoot(document.body.appendChild(document.createElement('main')));
let scene: Scene = {};

function show(change: Scene): void {
    scene = { ...scene, ...change };
    flushSync(() =>
        root.render(
            <StrictMode>
                <Harness {...scene} />
            </StrictMode>,
        ),
    );
}
