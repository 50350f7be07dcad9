import type { Facing } from '@likeness/preview';
import { useCallback, useMemo, useState } from 'react';
import { ZONES, type Zone } from '../art/anatomy.js';
import { withHeight } from '../art/backdrops.js';
import { spriteOf } from '../art/sheet.js';
import { tryMarking } from '../art/try-on.js';
import { CoverHint } from '../room/CoverHint.js';
import { Picker } from '../room/Picker.js';
import { RoomLayout, type RoomProps, sideOf } from '../room/RoomLayout.js';
import { useTrial } from '../room/use-trial.js';
import { useMarkingSheet } from '../server-art.js';
import { useCharacterInfo } from '../use-character-info.js';
import { addMarking, swapMarking } from './actions.js';
import { MarkingThumb } from './MarkingThumb.js';
import { MarkingTools } from './MarkingTools.js';
import { type MarkingChoice, markingChoices, markingsOn, type Place } from './options.js';
import { hasFreePlace, pickerTitle, ZoneCard } from './ZoneCard.js';

const asZone = (name: string | null) => ZONES.find((zone) => zone === name);

export function MarkingsRoom({ scan }: RoomProps) {
    const info = useCharacterInfo();
    const { emissives } = info.view;
    const [selection, select] = useState<Place>({ zone: 'head' });
    const [picker, setPicker] = useState<Place | null>(null);
    const [pointed, setPointed] = useState<Zone>();
    const { zone } = selection;
    const worn = markingsOn(info, zone);
    const selected = worn.find(({ id }) => id === selection.id) ?? worn[0];
    // Once one is selected it stays so, whatever becomes of its neighbours.
    if (selected && !selection.id) {
        select({ zone, id: selected.id });
    }
    // An undo, or another window, may take away what the picker is for.
    if (picker && !(picker.id ? worn.some(({ id }) => id === picker.id) : hasFreePlace(info, zone))) {
        setPicker(null);
    }

    const sheet = useMarkingSheet(zone, true);
    const { tried, retouch, tryOn, hold } = useTrial<MarkingChoice>(
        useCallback(
            ({ trial }) =>
                scan && sheet
                    ? tryMarking(scan, sheet, { ...trial, glows: trial.glows && emissives })
                    : undefined,
            [scan, sheet, emissives],
        ),
    );
    const groups = useMemo(() => (picker ? [{ items: markingChoices(info, picker) }] : []), [info, picker]);
    const browse = (place: Place) => {
        select(place.zone === zone ? selection : place);
        setPicker(place);
        setPointed(undefined);
    };
    const pick = (choice: MarkingChoice) => {
        const { entry, replaced } = choice;
        select({ zone, id: entry.id });
        hold(choice, replaced ? swapMarking(zone, replaced, entry) : addMarking(zone, entry));
    };
    const shape = (facing: Facing) => {
        const sprite = spriteOf(sheet, `${selected?.id}-${facing}`);
        return scan && sprite && withHeight(scan, sprite);
    };
    return (
        <RoomLayout
            name="Markings"
            motif="mirror"
            scan={scan}
            retouch={retouch}
            caption={tried ? `Trying on: ${tried.title}` : undefined}
            hint={scan && selected && <CoverHint scan={scan} name={selected.name} shape={shape} />}
            outlined={pointed && !picker ? [pointed] : []}
            onPoint={(name) => setPointed(asZone(name))}
            onTap={(name) => select({ zone: asZone(name) ?? zone })}
            cards={ZONES.map((own) => (
                <ZoneCard
                    key={own}
                    zone={own}
                    info={info}
                    scan={scan}
                    isSelected={own === zone}
                    selected={own === zone ? selected?.id : undefined}
                    isPointed={own === pointed}
                    onPoint={(isOn) => setPointed(isOn ? own : undefined)}
                    onSelect={(id) => select({ zone: own, id })}
                    onAdd={() => browse({ zone: own })}
                />
            ))}
            traces={[{ id: zone, zone, isLive: true, isPointed: true }]}
            flyout={
                picker && (
                    <Picker<MarkingChoice>
                        title={pickerTitle(zone)}
                        card={zone}
                        side={sideOf(ZONES.indexOf(zone))}
                        onClose={() => setPicker(null)}
                        groups={groups}
                        thumb={({ id }) => <MarkingThumb scan={scan} sheet={sheet} zone={zone} id={id} />}
                        onTry={tryOn}
                        onPick={pick}
                    />
                )
            }
            footer={
                <MarkingTools
                    info={info}
                    zone={zone}
                    marking={selected}
                    onSelect={(id) => select({ zone, id })}
                    onBrowse={() => browse({ zone, id: selected?.id })}
                />
            }
        />
    );
}
