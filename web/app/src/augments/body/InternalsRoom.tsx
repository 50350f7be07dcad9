import { useMemo, useState } from 'react';
import { LIMBS } from '../art/anatomy.js';
import { type Site, xRay } from '../art/x-ray.js';
import { hiddenAt, implantIn } from '../character-info.js';
import { Card, CardRow } from '../room/Card.js';
import { RoomLayout, type RoomProps, sideOf } from '../room/RoomLayout.js';
import { useCharacterInfo } from '../use-character-info.js';
import { ImplantPicker } from './ImplantPicker.js';
import { OrganIcon } from './OrganIcon.js';
import { signed, whyNoImplant } from './options.js';
import { Readout } from './Readout.js';

const site = (zone: Site['zone'], x: number, y: number): Site => ({ zone, share: { x, y } });

/** The usual slots, in the order of their cards. A wardrobe's others follow them. */
const ORGANS = new Map([
    ['Brain', site('head', 0.5, 0.2)],
    ['Ears', site('head', 0.95, 0.5)],
    ['Eyes', site('head', 0.3, 0.52)],
    ['Mouth implant', site('head', 0.65, 0.85)],
    ['Tongue', site('head', 0.4, 0.85)],
    ['Heart', site('chest', 0.68, 0.28)],
    ['Lungs', site('chest', 0.28, 0.3)],
    ['Stomach', site('chest', 0.68, 0.7)],
    ['Liver', site('chest', 0.28, 0.62)],
]);

function siteOf(slot: string): Site {
    return ORGANS.get(slot) ?? site('chest', 0.5, 0.5);
}

export function InternalsRoom({ scan }: RoomProps) {
    const info = useCharacterInfo();
    const { catalogue, view } = info;
    const [open, setOpen] = useState<string>();
    const [pointed, setPointed] = useState<string>();
    const slots = useMemo(() => {
        const offered = new Set(catalogue.implants.map(({ slot }) => slot));
        for (const limb of LIMBS) {
            offered.delete(`${limb} implant`);
        }
        return [...new Set([...ORGANS.keys(), ...offered])].filter((slot) => offered.has(slot));
    }, [catalogue]);
    const retouch = useMemo(
        () => (scan ? xRay(scan, slots.filter((slot) => view.implants[slot]).map(siteOf)) : undefined),
        [scan, slots, view],
    );
    return (
        <RoomLayout
            name="Internals"
            motif="scanner"
            scan={scan}
            retouch={retouch}
            caption={slots.length ? undefined : 'This wardrobe has no implants'}
            outlined={[]}
            cards={slots.map((slot) => {
                const implant = implantIn(info, slot);
                return (
                    <Card
                        key={slot}
                        id={slot}
                        name={slot}
                        tag={implant ? `${signed(implant.cost)} pt` : 'Organic'}
                        isLive={Boolean(implant)}
                        isPointed={slot === pointed}
                        onPoint={(isOn) => setPointed(isOn ? slot : undefined)}
                    >
                        <div className="card-art">
                            <OrganIcon slot={slot} />
                        </div>
                        <div className="card-rows">
                            <CardRow
                                label={slot}
                                worn={implant?.name}
                                hidden={hiddenAt(info, 'augments', slot)}
                                closed={whyNoImplant(info, slot)}
                                onOpen={() => setOpen(slot)}
                            />
                        </div>
                    </Card>
                );
            })}
            traces={slots.map((slot) => ({
                id: slot,
                ...siteOf(slot),
                isLive: Boolean(view.implants[slot]),
                isPointed: slot === (open ?? pointed),
            }))}
            flyout={
                open && (
                    <ImplantPicker
                        title={open}
                        card={open}
                        side={sideOf(slots.indexOf(open))}
                        info={info}
                        onClose={() => setOpen(undefined)}
                    />
                )
            }
            footer={<Readout info={info} />}
        />
    );
}
