import { cropped, PixelCanvas } from '@likeness/preview';
import { useMemo } from 'react';
import { Button } from '../../widgets/index.js';
import { LIMB_ZONES, type Limb } from '../art/anatomy.js';
import { type Scan, zonesAlone } from '../art/backdrops.js';
import type { Studio } from '../art/limbs.js';
import { cropOf } from '../art/thumbnails.js';
import { finishOn, hiddenAt, implantIn, itemOn, type Patient } from '../patient.js';
import { Card, Socket } from '../stage/Card.js';
import { LimbThumb } from './LimbThumb.js';
import { lookWith, signed, whyNoImplant } from './options.js';

const ART_SCALE = 7;

export type Row = 'augment' | 'finish' | 'implant' | 'colours';

/** Why a row of a limb's card cannot be opened. Undefined if it can. */
export function whyClosed(patient: Patient, limb: Limb, row: Row): string | undefined {
    switch (row) {
        case 'augment':
            return patient.choices.limbs[limb]?.closed;
        case 'finish':
            return itemOn(patient, limb)?.takes_styles
                ? undefined
                : 'Fit an augment that takes a finish first.';
        case 'colours':
            return finishOn(patient, limb) ? undefined : 'Choose a recolourable finish first.';
        case 'implant':
            return whyNoImplant(patient, `${limb} implant`);
    }
}

interface LimbCardProps {
    limb: Limb;
    patient: Patient;
    studio: Studio;
    scan: Scan | null;
    isPointed: boolean;
    onPoint(isOn: boolean): void;
    onOpen(row: Row): void;
}

export function LimbCard({ limb, patient, studio, scan, isPointed, onPoint, onOpen }: LimbCardProps) {
    const isAbsent = Boolean(whyClosed(patient, limb, 'augment'));
    const item = itemOn(patient, limb);
    const implantSlot = `${limb} implant`;
    const implant = implantIn(patient, implantSlot);
    const cost = (item?.cost ?? 0) + (implant?.cost ?? 0);
    const flesh = useMemo(
        () => scan && cropped(zonesAlone(scan, LIMB_ZONES[limb], 'south'), cropOf(limb)),
        [scan, limb],
    );
    const socket = (row: Row) => ({
        label: `${limb} ${row}`,
        closed: whyClosed(patient, limb, row),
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
                        studio={studio}
                        limb={limb}
                        look={item && lookWith(patient, limb, item)}
                    />
                ) : (
                    flesh && <PixelCanvas pixels={flesh} scale={ART_SCALE} />
                )}
            </div>
            <div className="card-sockets">
                <Socket
                    {...socket('augment')}
                    caption="Augment"
                    worn={item?.name}
                    hidden={hiddenAt(patient, 'augments', limb)}
                />
                <Socket
                    {...socket('finish')}
                    caption="Finish"
                    worn={patient.view.augments[limb]?.name}
                    hidden={hiddenAt(patient, 'augment_limb_styles', limb)}
                >
                    {finishOn(patient, limb) && (
                        <Button
                            icon="palette"
                            label={`${limb} colours`}
                            aria-haspopup="dialog"
                            data-opens={`${limb} colours`}
                            onClick={() => onOpen('colours')}
                        />
                    )}
                </Socket>
                <Socket
                    {...socket('implant')}
                    caption="Implant"
                    worn={implant?.name}
                    hidden={hiddenAt(patient, 'augments', implantSlot)}
                />
            </div>
        </Card>
    );
}
