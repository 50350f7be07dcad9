import { type Facing, TILE, turned } from '@likeness/preview';
import { useState } from 'react';
import { useStore } from '../store/index.js';
import { Icon } from '../widgets/index.js';
import { type Framing, WHOLE_BODY } from './framing.js';

const STRIP: Facing[] = ['south', 'north', 'east', 'west'];
/** A frame past this size is shown a step smaller. */
const LARGE_FRAME = 36;

export function thumbnailUrl(base: string, kind: string, id: string, query: Record<string, string>): string {
    return `${base}/thumbnail/${kind}/${encodeURIComponent(id)}.png?${new URLSearchParams(query)}`;
}

interface StripProps {
    /** Four facings side by side, so that it turns with the preview and asks for nothing. */
    url: string;
    framing?: Framing;
    place?: 'tile' | 'socket';
}

export function Strip({ url, framing = WHOLE_BODY, place = 'tile' }: StripProps) {
    const facing = useStore((state) => turned(state.facing, framing.turn));
    const [{ width, height }, setFrame] = useState({ width: TILE, height: TILE });
    const [brokenUrl, setBrokenUrl] = useState<string>();
    if (url === brokenUrl) {
        return <Icon name="picture" />;
    }
    const scale = framing.zoom[place] - Number(Math.max(width, height) > LARGE_FRAME);
    const row = framing.row ?? Math.round(height / 2);
    return (
        <span
            className="thumb"
            style={{
                width: width * scale,
                marginLeft: -Math.round((width * scale) / 2),
                marginTop: -row * scale,
            }}
        >
            {/* biome-ignore lint/a11y/noNoninteractiveElementInteractions: loading is no interaction */}
            <img
                src={url}
                alt=""
                loading="lazy"
                draggable={false}
                style={{ height: height * scale, marginLeft: -STRIP.indexOf(facing) * width * scale }}
                onLoad={({ currentTarget: { naturalWidth, naturalHeight } }) => {
                    if (naturalWidth !== width * STRIP.length || naturalHeight !== height) {
                        setFrame({ width: naturalWidth / STRIP.length, height: naturalHeight });
                    }
                }}
                onError={() => setBrokenUrl(url)}
            />
        </span>
    );
}

export interface ThumbProps extends Omit<StripProps, 'url'> {
    kind: string;
    id: string;
}

/** An entry of the wardrobe, worn by the player's species. */
export function Thumb({ kind, id, framing = WHOLE_BODY, place }: ThumbProps) {
    const base = useStore((state) => state.wardrobe.base);
    const species = useStore((state) => (kind === 'species' ? null : state.view.species));
    const canvas = framing.row === undefined ? 'grow' : 'tile';
    const url = thumbnailUrl(base, kind, id, { facing: 'all', canvas, ...(species && { species }) });
    return <Strip url={url} framing={framing} place={place} />;
}
