import { useCallback, useMemo, useState } from 'react';
import { type Augment, characterKey, type Style, useStore } from '../../store/index.js';
import { LIMB_ZONES, LIMBS, type Limb, limbOf } from '../art/anatomy.js';
import { isWaiting } from '../art/limbs.js';
import { maskOf } from '../art/regions.js';
import { type LimbTrial, tryLimb } from '../art/try-on.js';
import { finishOn } from '../character-info.js';
import { CoverHint } from '../room/CoverHint.js';
import { Picker } from '../room/Picker.js';
import { RoomLayout, type RoomProps, sideOf } from '../room/RoomLayout.js';
import { useTrial } from '../room/use-trial.js';
import { askForBrands, useLimbSources } from '../server-art.js';
import { useCharacterInfo } from '../use-character-info.js';
import { installAugment, restyle } from './actions.js';
import { ColorEditor } from './ColorEditor.js';
import { ImplantPicker } from './ImplantPicker.js';
import { LimbCard, type Row, whyClosed } from './LimbCard.js';
import { LimbThumb, useDrawAhead } from './LimbThumb.js';
import { augmentChoices, type Choice, styleChoices } from './options.js';
import { Readout } from './Readout.js';

export function BodyRoom({ scan }: RoomProps) {
    const info = useCharacterInfo();
    const sources = useLimbSources();
    const character = useStore(characterKey);
    const [open, setOpen] = useState<{ limb: Limb; row: Row } | null>(null);
    // An undo, or another window, may take away what a flyout is for.
    if (open && whyClosed(info, open.limb, open.row)) {
        setOpen(null);
    }
    const [lastOpened, setLastOpened] = useState<Limb>();
    const [pointed, setPointed] = useState<Limb>();
    const isDrawnAhead = useDrawAhead(sources, info, open?.row === 'finish' ? open.limb : undefined);
    const { tried, retouch, tryOn, hold } = useTrial<LimbTrial & { title?: string }>(
        useCallback(
            (trial) => (scan && !isWaiting(sources, trial.look) ? tryLimb(scan, sources, trial) : undefined),
            [scan, sources],
        ),
    );
    const augments = useMemo(() => open?.row === 'augment' && augmentChoices(info, open.limb), [open, info]);
    const styles = useMemo(() => open?.row === 'finish' && styleChoices(info, open.limb), [open, info]);
    const openRow = (limb: Limb, row: Row) => {
        askForBrands();
        setPointed(undefined);
        setLastOpened(limb);
        setOpen({ limb, row });
    };

    const isLive = (limb: Limb) => limb in info.view.augments || `${limb} implant` in info.view.implants;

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
            thumb: ({ look }: Choice) => <LimbThumb sources={sources} limb={limb} look={look} />,
            onTry: (choice: Choice | null) =>
                tryOn(choice?.trial ? { ...choice.trial, title: choice.title } : null),
        };
        if (augments) {
            return (
                <Picker<Choice<Augment>>
                    {...tiles}
                    groups={augments}
                    onPick={({ trial, entry }) => hold(trial ?? null, installAugment(info, limb, entry))}
                />
            );
        }
        if (styles) {
            return (
                <Picker<Choice<Style>>
                    {...tiles}
                    groups={styles}
                    onPick={({ trial, entry }) => hold(trial ?? null, restyle(info, limb, entry))}
                />
            );
        }
        if (row === 'implant') {
            return <ImplantPicker {...place} info={info} />;
        }
        const finish = finishOn(info, limb);
        const key = `${character} ${limb} ${finish?.id}`;
        return (
            finish && (
                <ColorEditor
                    key={key}
                    {...place}
                    draftKey={key}
                    limb={limb}
                    finish={finish}
                    sources={sources}
                    onTry={tryOn}
                    onSent={hold}
                />
            )
        );
    };

    return (
        <RoomLayout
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
                    limb && (['finish', 'augment'] as const).find((own) => !whyClosed(info, limb, own));
                if (row) {
                    openRow(limb, row);
                }
            }}
            cards={LIMBS.map((limb) => (
                <LimbCard
                    key={limb}
                    limb={limb}
                    info={info}
                    sources={sources}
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
                    <Readout info={info} />
                </div>
            }
        />
    );
}
