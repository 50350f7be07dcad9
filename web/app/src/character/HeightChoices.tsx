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
import { plainCharacterOf } from '../editor/plain-character.js';
import { drawThumbnail } from '../editor/thumbnails.js';
import { change, type Entry, type Preferences, useCatalogue, useStore } from '../store/index.js';
import { Choices } from '../widgets/index.js';

const BARE_BODY = { preview_pref: 'naked', hairstyle_name: 'None' };

type Figure = Entry & { pixels?: Pixels };

/** The tile's width, from the top of the head to the floor. */
async function figureOf(height: Entry, plain: Preferences, isWanted: () => boolean): Promise<Figure> {
    const drawing = await drawThumbnail({ ...plain, height: height.id }, isWanted).catch(() => undefined);
    if (!drawing) {
        return height;
    }
    const { picture } = drawFacing(await loadDrawing(drawing), 'south');
    const tile = tileArea(drawing);
    const { top } = inkOf(picture) ?? tile;
    return { ...height, pixels: cropped(picture, { ...tile, top, height: tile.top + tile.height - top }) };
}

/** Pixels that are not clear, for two heights that are as tall as each other. */
function bulkOf({ pixels }: Figure): number {
    return pixels?.data.filter((value, i) => i % 4 === 3 && value > 0).length ?? 0;
}

/** A wardrobe does not rank its heights, so pictures do. They are of a bare body, since tall hair may be cut off. */
async function shortestFirst(heights: readonly Entry[], isWanted: () => boolean): Promise<Entry[]> {
    const bare = await Promise.all(heights.map((entry) => figureOf(entry, BARE_BODY, isWanted)));
    const ranked = bare.sort(
        (a, b) => (a.pixels?.height ?? 0) - (b.pixels?.height ?? 0) || bulkOf(a) - bulkOf(b),
    );
    return ranked.map(({ pixels: _, ...entry }) => entry);
}

/** The heights against a measuring wall. */
export function HeightChoices() {
    const { heights } = useCatalogue();
    const plain = useStore((state) => JSON.stringify(plainCharacterOf(state)));
    const height = useStore((state) => state.view.height);
    const base = useStore((state) => state.constants.base);
    const isOnline = useStore((state) => state.connection === 'open');
    const [figures, setFigures] = useState<Figure[]>([]);
    // biome-ignore lint/correctness/useExhaustiveDependencies: a saved icon is a cue too
    useEffect(() => {
        let isWanted = isOnline;
        shortestFirst(heights, () => isWanted)
            .then((ranked) =>
                Promise.all(ranked.map((entry) => figureOf(entry, JSON.parse(plain), () => isWanted))),
            )
            .then((all) => isWanted && setFigures(all));
        return () => {
            isWanted = false;
        };
    }, [heights, plain, base, isOnline]);
    return (
        <Choices
            label="Height"
            className="heights"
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
