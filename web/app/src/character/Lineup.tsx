import { cropped, inkOf, loadPixels, PixelCanvas, type Pixels } from '@likeness/preview';
import { useEffect, useState } from 'react';
import { thumbnailUrl } from '../editor/Thumb.js';
import { change, type Entry, useDraft, useStore } from '../store/index.js';
import { Choices } from '../widgets/index.js';

type Figure = Entry & { pixels?: Pixels };

async function figureOf(base: string, height: Entry, species: string | null): Promise<Figure> {
    const url = thumbnailUrl(base, 'height', height.id, { canvas: 'grow', ...(species && { species }) });
    const pixels = await loadPixels(url).catch(() => undefined);
    const ink = pixels && inkOf(pixels);
    return { ...height, pixels: ink ? cropped(pixels, ink) : undefined };
}

/** The heights against a measuring wall. A wardrobe does not rank them, so their pictures do. */
export function Lineup() {
    const { base, catalogue } = useStore((state) => state.wardrobe);
    const species = useStore((state) => state.view.species);
    const saved = useStore((state) => state.view.height);
    const [height, setHeight] = useDraft(saved, (id) => change({ height: id }));
    const [figures, setFigures] = useState<Figure[]>([]);
    useEffect(() => {
        let isWanted = true;
        Promise.all(catalogue.heights.map((entry) => figureOf(base, entry, species))).then(
            (all) =>
                isWanted && setFigures(all.sort((a, b) => (a.pixels?.height ?? 0) - (b.pixels?.height ?? 0))),
        );
        return () => {
            isWanted = false;
        };
    }, [base, catalogue, species]);
    return (
        <Choices
            label="Height"
            className="lineup"
            options={figures}
            value={height}
            onChange={({ id }) => setHeight(id)}
            picture={({ name, pixels }) => (
                <>
                    {pixels && <PixelCanvas pixels={pixels} scale={4} />}
                    <span className="tile-caption">{name}</span>
                </>
            )}
        />
    );
}
