import { useCallback, useMemo, useState } from 'react';
import { act, type Marking, useCatalogue, useStore } from '../../store/index.js';
import { ZONES, type Zone } from '../art/anatomy.js';

import { tryMarking } from '../art/try-on.js';
import { Picker } from '../stage/Picker.js';
import { type RoomProps, Stage, sideOf } from '../stage/Stage.js';
import { useTrial } from '../stage/use-trial.js';
import { useMarkingSheet } from '../supplies.js';
import { Counter } from './Counter.js';
import { MarkingThumb } from './MarkingThumb.js';
import { type MarkingChoice, markingChoices, type Place } from './options.js';
import { drawerTitle, ZoneCard } from './ZoneCard.js';

const BARE: readonly Marking[] = [];

const asZone = (name: string | null) => ZONES.find((zone) => zone === name);

export function MarkingsRoom({ scan }: RoomProps) {
    const catalogue = useCatalogue();
    const markings = useStore((state) => state.markings);
    const { traits, emissives } = useStore((state) => state.view);
    const [selection, select] = useState<Place>({ zone: 'head', index: 0 });
    const [drawer, setDrawer] = useState<Place | null>(null);
    const [pointed, setPointed] = useState<Zone>();
    const { zone } = selection;
    const worn = markings[zone] ?? BARE;
    const index = Math.max(0, Math.min(selection.index, worn.length - 1));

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
        () => (drawer ? [{ items: markingChoices(catalogue, traits, worn, drawer) }] : []),
        [catalogue, traits, worn, drawer],
    );
    const browse = (place: Place) => {
        select(place);
        setDrawer(place);
        setPointed(undefined);
    };
    const pick = (choice: MarkingChoice) => {
        const place = choice.trial.replaces ?? worn.length;
        const params = { bodypart_slot: zone, marking_id: worn[place]?.marking_id, marking_name: choice.id };
        select({ zone, index: place });
        hold(choice, act(worn[place] ? 'change_marking' : 'add_marking', params));
    };
    return (
        <Stage
            name="Markings"
            motif="mirror"
            scan={scan}
            retouch={retouch}
            caption={tried ? `Trying on: ${tried.title}` : undefined}
            outlined={pointed && !drawer ? [pointed] : []}
            onPoint={(name) => setPointed(asZone(name))}
            onTap={(name) => select({ zone: asZone(name) ?? zone, index: 0 })}
            cards={ZONES.map((own) => (
                <ZoneCard
                    key={own}
                    zone={own}
                    worn={markings[own] ?? BARE}
                    scan={scan}
                    selected={own === zone ? index : undefined}
                    isPointed={own === pointed}
                    onPoint={(isOn) => setPointed(isOn ? own : undefined)}
                    onSelect={(place) => select({ zone: own, index: place })}
                    onAdd={() => browse({ zone: own, index: markings[own]?.length ?? 0 })}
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
            footer={<Counter zone={zone} marking={worn[index]} onBrowse={() => browse({ zone, index })} />}
        />
    );
}
