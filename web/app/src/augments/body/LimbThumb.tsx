import { PixelCanvas } from '@likeness/preview';
import { useEffect, useState } from 'react';
import { useStore } from '../../store/index.js';
import { Icon } from '../../widgets/index.js';
import { LIMBS, type Limb } from '../art/anatomy.js';
import type { LimbLook, LimbSources } from '../art/limbs.js';
import { MOST_KEPT, THUMB_SCALE, Thumbnails } from '../art/thumbnails.js';
import type { CharacterInfo } from '../character-info.js';
import { runWhenIdle } from '../idle.js';
import { askForBrands } from '../server-art.js';
import { styleChoices } from './options.js';

const thumbnails = new Thumbnails();

interface LimbThumbProps {
    sources: LimbSources;
    limb: Limb;
    look: LimbLook | undefined;
    scale?: number;
}

export function LimbThumb({ sources, limb, look, scale = THUMB_SCALE }: LimbThumbProps) {
    const thumbnail = look && thumbnails.get(sources, look, limb);
    return thumbnail ? (
        <PixelCanvas
            pixels={thumbnail.pixels}
            scale={scale}
            data-waiting={thumbnail.isWaiting || undefined}
        />
    ) : (
        <Icon name="none" />
    );
}

/**
 * While the window is idle, asks for the brands and draws the finish pickers' tiles: the open picker's first, and
 * for the other limbs as many as can be kept. True once that is done.
 */
export function useDrawAhead(sources: LimbSources, info: CharacterInfo, first: Limb | undefined): boolean {
    const connection = useStore((state) => state.connection);
    const [drawnFor, setDrawnFor] = useState<LimbSources>();
    useEffect(() => {
        const limbs = first ? [first, ...LIMBS.filter((limb) => limb !== first)] : LIMBS;
        const share = Math.floor(MOST_KEPT / (LIMBS.length + 1));
        const jobs = limbs.flatMap((limb) =>
            styleChoices(info, limb)
                .flatMap(({ items }) => items.flatMap(({ look }) => look ?? []))
                .slice(0, limb === first ? 2 * share : share)
                .map((look) => () => void thumbnails.get(sources, look, limb)),
        );
        return connection === 'open'
            ? runWhenIdle([askForBrands, ...jobs, () => setDrawnFor(sources)])
            : undefined;
    }, [sources, info, first, connection]);
    return drawnFor === sources && Boolean(sources.paint && sources.brands);
}
