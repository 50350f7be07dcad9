import { cropped, PixelCanvas } from '@likeness/preview';
import { useMemo } from 'react';
import { Button } from '../../widgets/index.js';
import { LIMB_ZONES, type Limb } from '../art/anatomy.js';
import { type Scan, zonesAlone } from '../art/backdrops.js';
import type { LimbSources } from '../art/limbs.js';
import { cropOf } from '../art/thumbnails.js';
import { type CharacterInfo, finishOn, hiddenAt, implantIn, itemOn } from '../character-info.js';
import { Card, CardRow } from '../room/Card.js';
import { LimbThumb } from './LimbThumb.js';
import { lookWith, signed, whyNoImplant } from './options.js';

const ART_SCALE = 7;

export type Row = 'augment' | 'finish' | 'implant' | 'colours';

/** Why a row of a limb's card cannot be opened. Undefined if it can. */
export function whyClosed(info: CharacterInfo, limb: Limb, row: Row): string | undefined {
    switch (row) {
        case 'augment':
            return info.choices.limbs[limb]?.closed;
        case 'finish':
            return itemOn(info, limb)?.takes_styles
                ? undefined
                : 'Install an augment that takes a finish first.';
        case 'colours':
            return finishOn(info, limb) ? undefined : 'Choose a recolourable finish first.';
        case 'implant':
            return whyNoImplant(info, `${limb} implant`);
    }
}

interface LimbCardProps {
    limb: Limb;
    info: CharacterInfo;
    sources: LimbSources;
    scan: Scan | null;
    isPointed: boolean;
    onPoint(isOn: boolean): void;
    onOpen(row: Row): void;
}

export function LimbCard({ limb, info, sources, scan, isPointed, onPoint, onOpen }: LimbCardProps) {
    const isAbsent = Boolean(whyClosed(info, limb, 'augment'));
    const item = itemOn(info, limb);
    const implantSlot = `${limb} implant`;
    const implant = implantIn(info, implantSlot);
    const cost = (item?.cost ?? 0) + (implant?.cost ?? 0);
    const flesh = useMemo(
        () => scan && cropped(zonesAlone(scan, LIMB_ZONES[limb], 'south'), cropOf(limb)),
        [scan, limb],
    );
    const rowProps = (row: Row) => ({
        label: `${limb} ${row}`,
        closed: whyClosed(info, limb, row),
        onOpen: () => onOpen(row),
    });
    return (
        <Card
            id={limb}
            name={limb}
            tag={item || implant ? `${signed(cost)} pt` : isAbsent ? 'Absent' : 'Organic'}
            isLive={Boolean(item || implant)}
            isPointed={isPointed}
            onPoint={onPoint}
        >
            <div className="card-art">
                {item || isAbsent ? (
                    <LimbThumb
                        scale={ART_SCALE}
                        sources={sources}
                        limb={limb}
                        look={item && lookWith(info, limb, item)}
                    />
                ) : (
                    flesh && <PixelCanvas pixels={flesh} scale={ART_SCALE} />
                )}
            </div>
            <div className="card-rows">
                <CardRow
                    {...rowProps('augment')}
                    caption="Augment"
                    worn={item?.name}
                    hidden={hiddenAt(info, 'augments', limb)}
                />
                <CardRow
                    {...rowProps('finish')}
                    caption="Finish"
                    worn={info.view.augments[limb]?.name}
                    hidden={hiddenAt(info, 'augment_limb_styles', limb)}
                >
                    {finishOn(info, limb) && (
                        <Button
                            icon="palette"
                            label={`${limb} colours`}
                            aria-haspopup="dialog"
                            data-opens={`${limb} colours`}
                            onClick={() => onOpen('colours')}
                        />
                    )}
                </CardRow>
                <CardRow
                    {...rowProps('implant')}
                    caption="Implant"
                    worn={implant?.name}
                    hidden={hiddenAt(info, 'augments', implantSlot)}
                />
            </div>
        </Card>
    );
}
