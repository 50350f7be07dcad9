import { useCallback, useMemo, useState } from 'react';
import { type Augment, characterKey, type Style, useStore } from '../../store/index.js';
import { LIMB_ZONES, LIMBS, type Limb, limbOf } from '../art/anatomy.js';
import { isWaiting } from '../art/limbs.js';
import { maskOf } from '../art/regions.js';
import { type LimbTrial, tryLimb } from '../art/try-on.js';
import { finishOn } from '../patient.js';
import { CoverHint } from '../stage/CoverHint.js';
import { Picker } from '../stage/Picker.js';
import { type RoomProps, Stage, sideOf } from '../stage/Stage.js';
import { useTrial } from '../stage/use-trial.js';
import { askForBrands, useStudio } from '../supplies.js';
import { usePatient } from '../use-patient.js';
import { fitAugment, restyle } from './actions.js';
import { ColorEditor } from './ColorEditor.js';
import { ImplantPicker } from './ImplantPicker.js';
import { LimbCard, type Row, whyClosed } from './LimbCard.js';
import { LimbThumb, useDrawAhead } from './LimbThumb.js';
import { augmentChoices, type Choice, styleChoices } from './options.js';
import { Readout } from './Readout.js';

export function BodyRoom({ scan }: RoomProps) {
    const patient = usePatient();
    const studio = useStudio();
    const character = useStore(characterKey);
    const [open, setOpen] = useState<{ limb: Limb; row: Row } | null>(null);
    // An undo, or another window, may take away what a flyout is for.
    if (open && whyClosed(patient, open.limb, open.row)) {
        setOpen(null);
    }
    const [lastOpened, setLastOpened] = useState<Limb>();
    const [pointed, setPointed] = useState<Limb>();
    const isDrawnAhead = useDrawAhead(studio, patient, open?.row === 'finish' ? open.limb : undefined);
    const { tried, retouch, tryOn, hold } = useTrial<LimbTrial & { title?: string }>(
        useCallback(
            (trial) => (scan && !isWaiting(studio, trial.look) ? tryLimb(scan, studio, trial) : undefined),
            [scan, studio],
        ),
    );
    const augments = useMemo(
        () => open?.row === 'augment' && augmentChoices(patient, open.limb),
        [open, patient],
    );
    const styles = useMemo(() => open?.row === 'finish' && styleChoices(patient, open.limb), [open, patient]);
    const openRow = (limb: Limb, row: Row) => {
        askForBrands();
        setPointed(undefined);
        setLastOpened(limb);
        setOpen({ limb, row });
    };

    const isLive = (limb: Limb) =>
        limb in patient.view.augments || `${limb} implant` in patient.view.implants;

    const flyout = () => {
        if (!open) {
            return null;
        }
        const { limb, row } = open;
        const place = {
            title: `${limb} ${row}`,
            card: limb,
            side: sideOf(LIMBS.indexOf(limb)),
            onClose: () => setOpen(null),
        };
        const tiles = {
            ...place,
            thumb: ({ look }: Choice) => <LimbThumb studio={studio} limb={limb} look={look} />,
            onTry: (choice: Choice | null) =>
                tryOn(choice?.trial ? { ...choice.trial, title: choice.title } : null),
        };
        if (augments) {
            return (
                <Picker<Choice<Augment>>
                    {...tiles}
                    groups={augments}
                    onPick={({ trial, entry }) => hold(trial ?? null, fitAugment(patient, limb, entry))}
                />
            );
        }
        if (styles) {
            return (
                <Picker<Choice<Style>>
                    {...tiles}
                    groups={styles}
                    onPick={({ trial, entry }) => hold(trial ?? null, restyle(patient, limb, entry))}
                />
            );
        }
        if (row === 'implant') {
            return <ImplantPicker {...place} patient={patient} />;
        }
        const finish = finishOn(patient, limb);
        const key = `${character} ${limb} ${finish?.id}`;
        return (
            finish && (
                <ColorEditor
                    key={key}
                    {...place}
                    draftKey={key}
                    limb={limb}
                    finish={finish}
                    studio={studio}
                    onTry={tryOn}
                    onSent={hold}
                />
            )
        );
    };

    return (
        <Stage
            name="Augments"
            motif="scanner"
            scan={scan}
            retouch={retouch}
            caption={tried ? `Trying on: ${tried.title ?? 'new colours'}` : undefined}
            hint={
                scan &&
                lastOpened &&
                isLive(lastOpened) && (
                    <CoverHint
                        scan={scan}
                        name={`the ${lastOpened}`}
                        shape={(facing) => maskOf(scan.map, facing, LIMB_ZONES[lastOpened])}
                    />
                )
            }
            outlined={pointed && !open ? LIMB_ZONES[pointed] : []}
            onPoint={(zone) => setPointed(limbOf(zone))}
            onTap={(zone) => {
                const limb = limbOf(zone);
                const row =
                    limb && (['finish', 'augment'] as const).find((own) => !whyClosed(patient, limb, own));
                if (row) {
                    openRow(limb, row);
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
                isLive: isLive(limb),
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
