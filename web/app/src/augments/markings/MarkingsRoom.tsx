import type { Facing } from '@likeness/preview';
import { useCallback, useMemo, useState } from 'react';
import { ZONES, type Zone } from '../art/anatomy.js';
import { fitted } from '../art/backdrops.js';
import { spriteOf } from '../art/sheet.js';
import { tryMarking } from '../art/try-on.js';
import { CoverHint } from '../stage/CoverHint.js';
import { Picker } from '../stage/Picker.js';
import { type RoomProps, Stage, sideOf } from '../stage/Stage.js';
import { useTrial } from '../stage/use-trial.js';
import { useMarkingSheet } from '../supplies.js';
import { usePatient } from '../use-patient.js';
import { addMarking, swapMarking } from './actions.js';
import { Counter } from './Counter.js';
import { MarkingThumb } from './MarkingThumb.js';
import { type MarkingChoice, markingChoices, markingsOn, type Place } from './options.js';
import { drawerTitle, hasRoom, ZoneCard } from './ZoneCard.js';

const asZone = (name: string | null) => ZONES.find((zone) => zone === name);

export function MarkingsRoom({ scan }: RoomProps) {
    const patient = usePatient();
    const { emissives } = patient.view;
    const [selection, select] = useState<Place>({ zone: 'head' });
    const [drawer, setDrawer] = useState<Place | null>(null);
    const [pointed, setPointed] = useState<Zone>();
    const { zone } = selection;
    const worn = markingsOn(patient, zone);
    const selected = worn.find(({ id }) => id === selection.id) ?? worn[0];
    // Once one is on the counter it stays there, whatever becomes of its neighbours.
    if (selected && !selection.id) {
        select({ zone, id: selected.id });
    }
    // An undo, or another window, may take away what the drawer is for.
    if (drawer && !(drawer.id ? worn.some(({ id }) => id === drawer.id) : hasRoom(patient, zone))) {
        setDrawer(null);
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
    const groups = useMemo(
        () => (drawer ? [{ items: markingChoices(patient, drawer) }] : []),
        [patient, drawer],
    );
    const browse = (place: Place) => {
        select(place.zone === zone ? selection : place);
        setDrawer(place);
        setPointed(undefined);
    };
    const pick = (choice: MarkingChoice) => {
        const { entry, replaced } = choice;
        select({ zone, id: entry.id });
        hold(choice, replaced ? swapMarking(zone, replaced, entry) : addMarking(zone, entry));
    };
    const shape = (facing: Facing) => {
        const sprite = spriteOf(sheet, `${selected?.id}-${facing}`);
        return scan && sprite && fitted(scan, sprite);
    };
    return (
        <Stage
            name="Markings"
            motif="mirror"
            scan={scan}
            retouch={retouch}
            caption={tried ? `Trying on: ${tried.title}` : undefined}
            hint={scan && selected && <CoverHint scan={scan} name={selected.name} shape={shape} />}
            outlined={pointed && !drawer ? [pointed] : []}
            onPoint={(name) => setPointed(asZone(name))}
            onTap={(name) => select({ zone: asZone(name) ?? zone })}
            cards={ZONES.map((own) => (
                <ZoneCard
                    key={own}
                    zone={own}
                    patient={patient}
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
                drawer && (
                    <Picker<MarkingChoice>
                        title={drawerTitle(zone)}
                        card={zone}
                        side={sideOf(ZONES.indexOf(zone))}
                        onClose={() => setDrawer(null)}
                        groups={groups}
                        thumb={({ id }) => <MarkingThumb scan={scan} sheet={sheet} zone={zone} id={id} />}
                        onTry={tryOn}
                        onPick={pick}
                    />
                )
            }
            footer={
                <Counter
                    patient={patient}
                    zone={zone}
                    marking={selected}
                    onSelect={(id) => select({ zone, id })}
                    onBrowse={() => browse({ zone, id: selected?.id })}
                />
            }
        />
    );
}
