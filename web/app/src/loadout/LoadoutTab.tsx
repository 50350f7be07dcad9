import { useEffect, useMemo, useState } from 'react';
import { ColorDock } from '../editor/ColorDock.js';
import { HiddenHint } from '../editor/HiddenHint.js';
import { keysOf } from '../editor/locks.js';
import { bodyPaint, type Rack, slotPaint } from '../editor/racks.js';
import { Shelf } from '../editor/Shelf.js';
import { type Socket, Sockets, socketOf } from '../editor/Sockets.js';
import { DrawingWarnings, OutfitChoices, Stage } from '../editor/Stage.js';
import { change, characterKey, entryById, type Slot, useCatalogue, useStore } from '../store/index.js';
import { Button, Panel } from '../widgets/index.js';
import { atWork, racksOf, rememberColors, takingOff, wearing } from './equipment.js';

/** The job has no slot, and all clothing is one preference. */
function lockOf(slot: Slot | undefined): string[] {
    return slot ? (slot.key ? keysOf(slot) : ['loadout_list']) : ['job'];
}

function ItemDock({ slot }: { slot: Slot }) {
    const catalogue = useCatalogue();
    const view = useStore((state) => state.view);
    const id = view.slots[slot.id]?.id;
    const takesColors = id && (slot.color_key || !slot.key);
    return (
        <ColorDock
            paint={
                takesColors ? slotPaint(catalogue, slot, view, (own) => wearing(slot, id, own)) : undefined
            }
            idle={id ? 'This one cannot be recoloured.' : 'Choose one to colour it.'}
        >
            <HiddenHint slot={slot} />
        </ColorDock>
    );
}

export function LoadoutTab() {
    const catalogue = useCatalogue();
    const view = useStore((state) => state.view);
    const racks = useMemo(() => racksOf(catalogue), [catalogue]);
    const [wanted, setWanted] = useState('uniform');
    // Opening a socket ends a search, but picking one of its matches does not.
    const [visit, setVisit] = useState(0);
    const rack = racks.find(({ id }) => id === wanted) ?? racks[0];
    const slotOf = (each?: Rack) => catalogue.slots.find(({ id }) => id === each?.id);
    const slot = slotOf(rack);
    const character = useStore(characterKey);
    useEffect(() => rememberColors(character, view), [character, view]);

    const sockets = racks.map((each): Socket => {
        const entry = entryById(each.entries, each.chosen(view) ?? view.slots[each.id]?.shown);
        const isIssued = Boolean(entry && !each.chosen(view));
        const socket = socketOf(each, entry, isIssued ? atWork(view.job) : undefined);
        return { ...socket, isIssued, keys: lockOf(slotOf(each)) };
    });
    const own = racks.flatMap((each) => (view.slots[each.id]?.chosen && slotOf(each)) || []);
    return (
        <div className="loadout-tab staged">
            <Panel
                title="Fitting room"
                className="fitting-room"
                tools={
                    <>
                        <span className="caption">{own.length} of your own</span>
                        <Button
                            icon="trash"
                            label="Take them all off"
                            aria-disabled={!own.length}
                            onClick={() => own.length && change(takingOff(own, view))}
                        />
                    </>
                }
            >
                <div className="doll">
                    <Stage motif="mirror" />
                    <OutfitChoices />
                    <Sockets
                        label="Slots"
                        sockets={sockets}
                        open={rack?.id ?? ''}
                        onOpen={(id) => {
                            setWanted(id);
                            setVisit(visit + 1);
                        }}
                    />
                </div>
                <DrawingWarnings />
            </Panel>
            {rack && (
                <Shelf
                    key={visit}
                    rack={rack}
                    otherRacks={racks}
                    onPicked={({ id }) => setWanted(id)}
                    lockKeys={lockOf(slot)}
                >
                    {slot ? (
                        <ItemDock slot={slot} />
                    ) : (
                        <ColorDock
                            paint={bodyPaint(catalogue, view)}
                            idle="The job issues whatever you have not chosen yourself."
                        />
                    )}
                </Shelf>
            )}
        </div>
    );
}
