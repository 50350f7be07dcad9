import { type Drawing, TILE, tileArea } from '@likeness/preview';
import { memo, useMemo } from 'react';
import { useStore } from '../store/index.js';
import { Icon } from '../widgets/index.js';
import { type Framing, sideShown, WHOLE_BODY } from './framing.js';
import { type ThumbCharacter, useThumbnail } from './thumbnails.js';

/** Where the thumbnail route puts its facings. */
const STOCK_STRIP = {
    id: 0,
    slot: 0,
    species: null,
    x: 0,
    y: 0,
    width: TILE,
    height: TILE,
    frames: { south: 0, north: TILE, east: 2 * TILE, west: 3 * TILE },
};

interface Framed {
    framing?: Framing;
    place?: 'category' | 'tile' | 'large';
}

/** It has all four facings, so it turns with the preview and asks for nothing. */
const Strip = memo(function Strip({
    drawing,
    framing = WHOLE_BODY,
    place = 'tile',
}: Framed & { drawing: Drawing }) {
    const facing = useStore((state) => sideShown(framing, state.facing));
    const zoom = place === 'large' ? Math.round((framing.zoom.tile * 4) / 3) : framing.zoom[place];
    const scaled = (length: number) => Math.round(length * zoom);
    const tile = tileArea(drawing);
    const frame = {
        // A box too short for the whole body loses its feet, not its head.
        top: framing.row < TILE / 2 ? `max(50%, ${scaled(framing.row - 2)}px)` : '50%',
        width: scaled(drawing.width),
        marginLeft: -scaled(tile.left + TILE / 2),
        marginTop: -scaled(tile.top + framing.row),
    };
    const strip = { height: scaled(drawing.height), marginLeft: -scaled(drawing.frames[facing]) };
    return (
        <span className="thumb" style={frame}>
            <img src={drawing.image} alt="" style={strip} />
        </span>
    );
});

/** `entry` is the id of what it is a picture of. */
export function Thumb({
    thumbCharacter,
    entry,
    ...framed
}: Framed & { thumbCharacter: ThumbCharacter; entry?: string }) {
    const drawing = useThumbnail(thumbCharacter, entry);
    return drawing === null ? <Icon name="picture" /> : drawing && <Strip drawing={drawing} {...framed} />;
}

/** An entry on a plain body, which is the same for every player and so is cached. */
export function StockThumb({ kind, id, ...framed }: Framed & { kind: string; id: string }) {
    const base = useStore((state) => state.wardrobe.base);
    const image = `${base}/thumbnail/${kind}/${encodeURIComponent(id)}.png?facing=all`;
    const drawing = useMemo(() => ({ ...STOCK_STRIP, image }), [image]);
    return <Strip drawing={drawing} {...framed} />;
}
