import { cropped, PixelCanvas } from '@likeness/preview';
import { useMemo } from 'react';
import { useStore } from '../../store/index.js';
import { Button } from '../../widgets/index.js';
import { isLeg, LIMB_ZONES, type Limb } from '../art/anatomy.js';
import { type Scan, zonesAlone } from '../art/backdrops.js';
import type { Studio } from '../art/limbs.js';
import { cropOf } from '../art/thumbnails.js';
import { Card, Socket } from '../stage/Card.js';
import { LimbThumb } from './LimbThumb.js';
import { finishOn, implantIn, itemOn, lookWith, type Patient, signed } from './options.js';

const ART_SCALE = 7;

export type Row = 'augment' | 'finish' | 'implant' | 'colours';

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
    const isUnderTaur = useStore((state) => state.taur_legs && isLeg(LIMB_ZONES[limb][0]));
    const style = useStore((state) => state.augment_styles[limb]);
    const item = itemOn(patient, limb);
    const implantSlot = `${limb} implant`;
    const implant = implantIn(patient, implantSlot);
    const hasImplants = patient.catalogue.implants.some(({ slot }) => slot === implantSlot);
    const cost = (item?.cost ?? 0) + (implant?.cost ?? 0);
    const flesh = useMemo(
        () => scan && cropped(zonesAlone(scan, LIMB_ZONES[limb], 'south'), cropOf(limb)),
        [scan, limb],
    );
    const opener = (row: Row, isUsable: unknown) => (isUsable ? () => onOpen(row) : undefined);
    return (
        <Card
            id={limb}
            name={limb}
            tag={item || implant ? `${signed(cost)} pt` : isUnderTaur ? 'Taur' : 'Organic'}
            isLive={Boolean(item || implant)}
            isPointed={isPointed}
            onPoint={onPoint}
        >
            <div className="card-art">
                {item || isUnderTaur ? (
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
                    label={`${limb} augment`}
                    caption="Augment"
                    value={item?.name ?? (isUnderTaur ? 'Taur body' : 'None')}
                    isEmpty={!item}
                    onOpen={opener('augment', !isUnderTaur)}
                />
                <Socket
                    label={`${limb} finish`}
                    caption="Finish"
                    value={item?.default_style ? (style ?? 'None') : '—'}
                    isEmpty={!style}
                    onOpen={opener('finish', item?.default_style)}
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
                    label={implantSlot}
                    caption="Implant"
                    value={implant?.name ?? (hasImplants ? 'None' : '—')}
                    isEmpty={!implant}
                    onOpen={opener('implant', hasImplants)}
                />
            </div>
        </Card>
    );
}
