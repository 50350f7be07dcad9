import {
    cropped,
    drawFacing,
    inkOf,
    loadDrawing,
    PixelCanvas,
    type Pixels,
    tileArea,
} from '@likeness/preview';
import { useEffect, useState } from 'react';
import { modelOf } from '../editor/model.js';
import { sketch } from '../editor/sketches.js';
import { change, type Entry, type Preferences, useCatalogue, useStore } from '../store/index.js';
import { Choices } from '../widgets/index.js';

type Figure = Entry & { pixels?: Pixels };

/** The tile's width, from the top of the head to the floor. */
async function figureOf(height: Entry, model: Preferences, isWanted: () => boolean): Promise<Figure> {
    const drawing = await sketch({ ...model, height: height.id }, isWanted).catch(() => undefined);
    if (!drawing) {
        return height;
    }
    const { picture } = drawFacing(await loadDrawing(drawing), 'south');
    const tile = tileArea(drawing);
    const { top } = inkOf(picture) ?? tile;
    return { ...height, pixels: cropped(picture, { ...tile, top, height: tile.top + tile.height - top }) };
}

/** Pixels that are not clear: wings or a hat may be as tall at two heights, but the body is not as large. */
function bulkOf({ pixels }: Figure): number {
    return pixels?.data.filter((value, i) => i % 4 === 3 && value > 0).length ?? 0;
}

/** The heights against a measuring wall. A wardrobe does not rank them, so their pictures do. */
export function Lineup() {
    const { heights } = useCatalogue();
    const model = useStore((state) => JSON.stringify(modelOf(state)));
    const height = useStore((state) => state.view.height);
    const base = useStore((state) => state.constants.base);
    const isOnline = useStore((state) => state.link === 'open');
    const [figures, setFigures] = useState<Figure[]>([]);
    // biome-ignore lint/correctness/useExhaustiveDependencies: a saved icon is a cue too
    useEffect(() => {
        let isWanted = isOnline;
        Promise.all(heights.map((entry) => figureOf(entry, JSON.parse(model), () => isWanted))).then(
            (all) => {
                if (isWanted) {
                    setFigures(
                        all.sort(
                            (a, b) =>
                                (a.pixels?.height ?? 0) - (b.pixels?.height ?? 0) || bulkOf(a) - bulkOf(b),
                        ),
                    );
                }
            },
        );
        return () => {
            isWanted = false;
        };
    }, [heights, model, base, isOnline]);
    return (
        <Choices
            label="Height"
            className="lineup"
            options={figures.length || isOnline ? figures : (heights as Figure[])}
            value={height}
            onChange={({ id }) => change({ height: id })}
            picture={({ name, pixels }) => (
                <>
                    {pixels && (
                        <PixelCanvas pixels={pixels} style={{ width: undefined, height: undefined }} />
                    )}
                    <span className="tile-caption">{name}</span>
                </>
            )}
        />
    );
}
