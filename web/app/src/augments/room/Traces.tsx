import { frameToScreen, type Point, tileArea, type View } from '@likeness/preview';
import {
    type Ref,
    type RefObject,
    useEffect,
    useEffectEvent,
    useImperativeHandle,
    useLayoutEffect,
    useRef,
} from 'react';
import type { RegionMap } from '../../store/index.js';
import type { Zone } from '../art/anatomy.js';
import { landing } from '../art/regions.js';

/** How far a port is below its card's top, and how far a trace stays inside the preview. */
const PORT_DROP = 19;
const INSET = 14;

export interface Trace {
    /** Its card's `data-card`. */
    id: string;
    zone: Zone;
    /** Where in the zone's box it lands. By default, the middle. */
    share?: Point;
    isLive: boolean;
    isPointed: boolean;
}

const within = (value: number, low: number, high: number) =>
    Math.max(low + INSET, Math.min(value, high - INSET));

/** Level, then a diagonal, as on a circuit board. */
function route(from: Point, to: Point): string {
    const run = Math.min(Math.abs(to.y - from.y), Math.abs(to.x - from.x) - INSET);
    return `M${from.x} ${from.y}H${to.x - Math.sign(to.x - from.x) * run}L${to.x} ${to.y}`;
}

function lay(
    svg: SVGSVGElement,
    traces: readonly Trace[],
    map: RegionMap | undefined,
    view: View | null,
): void {
    const room = svg.parentElement as HTMLElement;
    const corner = svg.getBoundingClientRect();
    const preview = room.querySelector('.lk-preview-stage')?.getBoundingClientRect() ?? corner;
    const inRoom = (x: number, y: number) => ({ x: x - corner.left, y: y - corner.top });
    const courses = traces.map(({ id, zone, share }) => {
        const card = room.querySelector(`[data-card="${CSS.escape(id)}"]`)?.getBoundingClientRect() ?? corner;
        const isLeft = card.left < preview.left;
        const spot = map && view && landing(map, view.facing, zone, share);
        let end = { x: isLeft ? preview.left : preview.right, y: card.top + PORT_DROP };
        if (spot) {
            const tile = tileArea(view.drawing);
            const { x, y } = frameToScreen(view, { x: tile.left + spot.x, y: tile.top + spot.y });
            end = { x: preview.left + x, y: preview.top + y };
        }
        return {
            from: inRoom(isLeft ? card.right : card.left, card.top + PORT_DROP),
            to: inRoom(
                within(end.x, preview.left, preview.right),
                within(end.y, preview.top, preview.bottom),
            ),
            isLanded: Boolean(spot),
        };
    });
    courses.forEach(({ from, to, isLanded }, i) => {
        const trace = svg.children[i];
        trace?.toggleAttribute('data-landed', isLanded);
        trace?.querySelector('path')?.setAttribute('d', route(from, to));
        trace?.querySelector('rect')?.setAttribute('transform', `translate(${from.x} ${from.y})`);
        trace?.querySelector('circle')?.setAttribute('transform', `translate(${to.x} ${to.y})`);
    });
}

interface TracesProps {
    traces: readonly Trace[];
    map: RegionMap | undefined;
    /** The preview's latest. Call `ref` when it changes. */
    view: RefObject<View | null>;
    ref: Ref<() => void>;
}

/** Lines from a room's cards to the body. They are moved in place, so that a pan renders nothing. */
export function Traces({ traces, map, view, ref }: TracesProps) {
    const svg = useRef<SVGSVGElement>(null);

    const update = () => {
        if (svg.current) {
            lay(svg.current, traces, map, view.current);
        }
    };
    useImperativeHandle(ref, () => update);
    useLayoutEffect(update);
    const onLayout = useEffectEvent(update);
    useEffect(() => {
        const room = svg.current?.parentElement as HTMLElement;
        const observer = new ResizeObserver(() => onLayout());
        const listening = new AbortController();
        observer.observe(room);
        room.addEventListener('scroll', () => onLayout(), { capture: true, signal: listening.signal });
        return () => {
            observer.disconnect();
            listening.abort();
        };
    }, []);
    return (
        <svg ref={svg} className="traces" aria-hidden="true">
            {traces.map(({ id, isLive, isPointed }) => (
                <g
                    key={id}
                    data-trace={id}
                    data-live={isLive || undefined}
                    data-pointed={isPointed || undefined}
                >
                    <path />
                    <rect x="-2.5" y="-4" width="5" height="8" />
                    <circle r="3.5" />
                </g>
            ))}
        </svg>
    );
}
