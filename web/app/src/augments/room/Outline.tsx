import { cropped, frameArea, placed, posed, tileArea, type View } from '@likeness/preview';
import type { RegionMap } from '../../store/index.js';
import { eachPixel, pixelAt } from '../art/colors.js';
import { maskOf } from '../art/regions.js';

/** For the preview's overlay: a line round some zones, at the body's height and size. */
export function Outline({ map, zones, view }: { map: RegionMap; zones: readonly string[]; view: View }) {
    const { drawing, facing, scale } = view;
    if (zones.length === 0) {
        return null;
    }
    const tile = tileArea(drawing);
    const mask = maskOf(map, facing, zones);
    const shape = posed(drawing, cropped(placed(mask, tile.left + mask.left, tile.top), frameArea(drawing)));
    let [edges, inside] = ['', ''];
    eachPixel(shape, (_, x, y) => {
        const edge = (across: number, down: number, line: string) =>
            pixelAt(shape, x + across, y + down)[3] ? '' : line;
        edges += edge(0, -1, `M${x} ${y}h1`) + edge(0, 1, `M${x} ${y + 1}h1`);
        edges += edge(-1, 0, `M${x} ${y}v1`) + edge(1, 0, `M${x + 1} ${y}v1`);
        inside += `M${x} ${y}h1v1h-1z`;
    });
    return (
        <svg className="outline" data-zones={zones.join(' ')} aria-hidden="true">
            <g transform={`scale(${scale})`}>
                <path className="outline-wash" d={inside} />
                <path className="outline-keyline" d={edges} />
                <path className="outline-line" d={edges} />
            </g>
        </svg>
    );
}
