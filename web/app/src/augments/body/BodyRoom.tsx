import { useCallback, useMemo, useState } from 'react';
import { act, getState } from '../../store/index.js';
import { isLeg, LIMB_ZONES, LIMBS, type Limb, limbOf } from '../art/anatomy.js';
import { sheetOf } from '../art/limbs.js';
import { type LimbTrial, tryLimb } from '../art/try-on.js';
import { Picker } from '../stage/Picker.js';
import { type RoomProps, Stage, sideOf } from '../stage/Stage.js';
import { useTrial } from '../stage/use-trial.js';
import { askForBrands, useStudio } from '../supplies.js';
import { ColorEditor } from './ColorEditor.js';
import { ImplantPicker } from './ImplantPicker.js';
import { LimbCard, type Row } from './LimbCard.js';
import { LimbThumb, useDrawAhead } from './LimbThumb.js';
import { augmentChoices, type Choice, finishOn, itemOn, styleChoices } from './options.js';
import { Readout } from './Readout.js';
import { usePatient } from './use-patient.js';

export function BodyRoom({ scan }: RoomProps) {
    const patient = usePatient();
    const studio = useStudio();
    const [open, setOpen] = useState<{ limb: Limb; row: Row } | null>(null);
    // An undo, or another window, may take away what a flyout is for.
    const isGone = ({ limb, row }: { limb: Limb; row: Row }) =>
        row === 'colours'
            ? !finishOn(patient, limb)
            : row === 'finish' && !itemOn(patient, limb)?.default_style;
    if (open && isGone(open)) {
        setOpen(null);
    }
    const [pointed, setPointed] = useState<Limb>();
    const isDrawnAhead = useDrawAhead(studio, patient, open?.row === 'finish' ? open.limb : undefined);
    const { tried, retouch, tryOn, hold } = useTrial<LimbTrial & { title?: string }>(
        useCallback(
            (trial) => {
                const canDraw = scan && (trial.look.kind === 'missing' || sheetOf(studio, trial.look));
                return canDraw ? tryLimb(scan, studio, trial) : undefined;
            },
            [scan, studio],
        ),
    );
    const groups = useMemo(
        () => open && (open.row === 'augment' ? augmentChoices : styleChoices)(patient, open.limb),
        [open, patient],
    );
    const openRow = (limb: Limb, row: Row) => {
        askForBrands();
        setPointed(undefined);
        setOpen({ limb, row });
    };

    const flyout = () => {
        if (!open || !groups) {
            return null;
        }
        const { limb, row } = open;
        const place = {
            title: `${limb} ${row}`,
            card: limb,
            side: sideOf(LIMBS.indexOf(limb)),
            onClose: () => setOpen(null),
        };
        if (row === 'implant') {
            return <ImplantPicker {...place} patient={patient} />;
        }
        if (row === 'colours') {
            const finish = finishOn(patient, limb);
            return (
                finish && (
                    <ColorEditor
                        {...place}
                        limb={limb}
                        finish={finish}
                        studio={studio}
                        onTry={tryOn}
                        onSent={hold}
                    />
                )
            );
        }
        const send = ({ value }: Choice) =>
            row === 'augment'
                ? act('set_bodypart_aug', { slot: limb, augment_path: value })
                : act('set_bodypart_aug_style', { slot: limb, style_name: value ?? 'None' });
        return (
            <Picker
                {...place}
                groups={groups}
                thumb={({ look }) => <LimbThumb studio={studio} limb={limb} look={look} />}
                onTry={(choice) => tryOn(choice?.trial ? { ...choice.trial, title: choice.title } : null)}
                onPick={(choice) => hold(choice.trial ?? null, send(choice))}
            />
        );
    };

    return (
        <Stage
            name="Augments"
            motif="scanner"
            scan={scan}
            retouch={retouch}
            caption={tried ? `Trying on: ${tried.title ?? 'new colours'}` : undefined}
            outlined={pointed && !open ? LIMB_ZONES[pointed] : []}
            onPoint={(zone) => setPointed(limbOf(zone))}
            onTap={(zone) => {
                const limb = limbOf(zone);
                if (limb && !(getState().taur_legs && isLeg(LIMB_ZONES[limb][0]))) {
                    openRow(limb, itemOn(patient, limb)?.default_style ? 'finish' : 'augment');
                }
            }}
            cards={LIMBS.map((limb) => (
                <LimbCard
                    key={limb}
                    limb={limb}
                    patient={patient}
                    studio={studio}
                    scan={scan}
                    isPointed={limb === pointed}
                    onPoint={(isOn) => setPointed(isOn ? limb : undefined)}
                    onOpen={(row) => openRow(limb, row)}
                />
            ))}
            traces={LIMBS.map((limb) => ({
                id: limb,
                zone: LIMB_ZONES[limb][0],
                isLive: limb in patient.view.augments || `${limb} implant` in patient.view.implants,
                isPointed: limb === (open?.limb ?? pointed),
            }))}
            flyout={flyout()}
            footer={
                <div data-drawn-ahead={isDrawnAhead}>
                    <Readout patient={patient} />
                </div>
            }
        />
    );
}
