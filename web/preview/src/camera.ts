// A view's own zoom and pan. The pan is kept out of React's state, so that moving it renders nothing.
import { type RefObject, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { TILE } from './drawing.js';
import type { LoadedDrawing } from './facing.js';
import {
    type Box,
    clampLevel,
    clampPan,
    extentOf,
    type FitOptions,
    type Layout,
    layOut,
    toDevicePixel,
} from './fit.js';
import { modulo, type Point } from './geometry.js';
import type { Camera } from './gestures.js';

/** Null while the element is hidden. */
function useBox(element: RefObject<HTMLElement | null>): Box | null {
    const [box, setBox] = useState<Box | null>(null);
    useLayoutEffect(() => {
        const target = element.current;
        if (!target) {
            return undefined;
        }
        const measure = () => {
            const { clientWidth: width, clientHeight: height } = target;
            const density = Math.max(1, window.devicePixelRatio);
            setBox((last) => {
                const isSame = last?.width === width && last.height === height && last.density === density;
                return isSame ? last : width > 0 && height > 0 ? { width, height, density } : null;
            });
        };
        const observer = new ResizeObserver(measure);
        observer.observe(target);
        // The browser's zoom changes the density, but not the element's size.
        window.addEventListener('resize', measure);
        measure();
        return () => {
            observer.disconnect();
            window.removeEventListener('resize', measure);
        };
    }, [element]);
    return box;
}

export interface Viewport {
    stage: RefObject<HTMLDivElement | null>;
    floor: RefObject<HTMLDivElement | null>;
    figure: RefObject<HTMLDivElement | null>;
    layout: Layout | null;
    camera: Camera | null;
    /** The pan as it is shown, in CSS pixels. */
    shift(): Point;
}

export function useViewport(
    loaded: LoadedDrawing | null,
    { maxScale, onPlinth }: FitOptions,
    onMove: (shift: Point) => void,
): Viewport {
    const stage = useRef<HTMLDivElement>(null);
    const floor = useRef<HTMLDivElement>(null);
    const figure = useRef<HTMLDivElement>(null);
    const pan = useRef<Point>({ x: 0, y: 0 });
    const [zoom, setZoom] = useState(0);
    const box = useBox(stage);
    const extent = useMemo(() => extentOf(loaded), [loaded]);
    const layout = box && layOut(extent, box, { maxScale, onPlinth, zoom: onPlinth ? 0 : zoom });

    const shift = (): Point => {
        const show = (length: number) => (layout ? toDevicePixel(length * layout.scale, layout.box) : 0);
        return { x: show(pan.current.x), y: show(pan.current.y) };
    };

    const panTo = (wanted: Point) => {
        if (layout) {
            pan.current = onPlinth ? { x: 0, y: 0 } : clampPan(wanted, layout);
            const { x, y } = shift();
            const tile = TILE * layout.scale;
            figure.current?.style.setProperty('translate', `${x}px ${y}px`);
            floor.current?.style.setProperty('translate', `${modulo(x, tile)}px ${modulo(y, tile)}px`);
            onMove({ x, y });
        }
    };
    useLayoutEffect(() => panTo(pan.current));

    const cameraOf = ({ level, scale, fitted: { level: fit } }: Layout): Camera => ({
        level,
        zoomBy: (levels) => setZoom((last) => clampLevel(clampLevel(fit + last, fit) + levels, fit) - fit),
        zoomTo: (wanted) => setZoom(clampLevel(wanted, fit) - fit),
        panBy: (x, y) => panTo({ x: pan.current.x + x / scale, y: pan.current.y + y / scale }),
        reset: () => {
            setZoom(0);
            panTo({ x: 0, y: 0 });
        },
    });
    return { stage, floor, figure, layout, camera: layout && !onPlinth ? cameraOf(layout) : null, shift };
}
