import { PixelCanvas } from '@likeness/preview';
import { useEffect, useState } from 'react';
import { useStore } from '../../store/index.js';
import { Icon } from '../../widgets/index.js';
import { LIMBS, type Limb } from '../art/anatomy.js';
import type { LimbLook, Studio } from '../art/limbs.js';
import { MOST_KEPT, THUMB_SCALE, Thumbnails } from '../art/thumbnails.js';
import { runWhenIdle } from '../idle.js';
import type { Patient } from '../patient.js';
import { askForBrands } from '../supplies.js';
import { styleChoices } from './options.js';

const thumbnails = new Thumbnails();

interface LimbThumbProps {
    studio: Studio;
    limb: Limb;
    look: LimbLook | undefined;
    scale?: number;
}

export function LimbThumb({ studio, limb, look, scale = THUMB_SCALE }: LimbThumbProps) {
    const thumbnail = look && thumbnails.get(studio, look, limb);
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
export function useDrawAhead(studio: Studio, patient: Patient, first: Limb | undefined): boolean {
    const link = useStore((state) => state.link);
    const [drawnFor, setDrawnFor] = useState<Studio>();
    useEffect(() => {
        const limbs = first ? [first, ...LIMBS.filter((limb) => limb !== first)] : LIMBS;
        const share = Math.floor(MOST_KEPT / (LIMBS.length + 1));
        const jobs = limbs.flatMap((limb) =>
            styleChoices(patient, limb)
                .flatMap(({ items }) => items.flatMap(({ look }) => look ?? []))
                .slice(0, limb === first ? 2 * share : share)
                .map((look) => () => void thumbnails.get(studio, look, limb)),
        );
        return link === 'open' ? runWhenIdle([askForBrands, ...jobs, () => setDrawnFor(studio)]) : undefined;
    }, [studio, patient, first, link]);
    return drawnFor === studio && Boolean(studio.paint && studio.brands);
}
