import { useMemo, useState } from 'react';
import { ColorDock } from '../editor/ColorDock.js';
import { HiddenHint } from '../editor/HiddenHint.js';
import { keysOf } from '../editor/locks.js';
import { modelOf } from '../editor/model.js';
import { bodyPaint, slotPaint, slotRack } from '../editor/racks.js';
import { type Rack, Shelf } from '../editor/Shelf.js';
import { type Socket, Sockets, socketOf } from '../editor/Sockets.js';
import { OutfitChoices, Stage } from '../editor/Stage.js';
import type { Sitter } from '../editor/sketches.js';
import { type Catalogue, change, entryById, type Slot, useCatalogue, useStore } from '../store/index.js';
import { Button, Panel } from '../widgets/index.js';

const JOB = 'the job';
/** Head to foot, for the slots that games have in common. Others follow. */
const ORDER = 'head glasses ears mask neck uniform suit gloves belt shoes back id'.split(' ');

function atWork(job: string | null): Sitter {
    return (state) => ({ ...modelOf(state), job, preview_pref: 'job', loadout_list: {} });
}

function racksOf(catalogue: Catalogue): Rack[] {
    const rank = ({ id }: Slot) => (ORDER.includes(id) ? ORDER.indexOf(id) : ORDER.length);
    const slots = catalogue.slots.filter(({ kind }) => kind === 'clothing' || kind === 'held');
    const jobs: Rack = {
        id: JOB,
        name: 'Job',
        kind: 'job',
        entries: catalogue.jobs,
        patch: (entry) => ({ job: entry?.id, preview_pref: 'job' }),
        sitter: ({ id }) => atWork(id),
    };
    return [jobs, ...slots.sort((a, b) => rank(a) - rank(b)).map((slot) => slotRack(catalogue, slot))].filter(
        ({ entries }) => entries.length > 0,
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
    const slot = catalogue.slots.find(({ id }) => id === rack?.id);
    const chosenIn = ({ id }: Rack) => (id === JOB ? view.job : view.slots[id]?.id);

    const sockets = racks.map((each): Socket => {
        const entry = entryById(each.entries, chosenIn(each) ?? view.slots[each.id]?.shown);
        const isIssued = Boolean(entry && !chosenIn(each));
        return { ...socketOf(each, entry, isIssued ? atWork(view.job) : undefined), isIssued };
    });
    const own = racks.filter((each) => each.id !== JOB && chosenIn(each));
    const keyed = catalogue.slots.filter(({ id, key }) => key && own.some((each) => each.id === id));
    const takeAllOff = () =>
        change({
            loadout_list: null,
            ...Object.fromEntries(keyed.flatMap(keysOf).map((key) => [key, null])),
        });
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
                            onClick={takeAllOff}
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
            </Panel>
            {rack && (
                <Shelf
                    key={visit}
                    rack={rack}
                    otherRacks={racks}
                    chosenIn={chosenIn}
                    onPicked={({ id }) => setWanted(id)}
                    lockKeys={slot ? (slot.key ? keysOf(slot) : ['loadout_list']) : ['job']}
                >
                    {slot ? (
                        <ColorDock
                            paint={slotPaint(catalogue, slot, view)}
                            idle={
                                chosenIn(rack)
                                    ? 'This one has colours of its own.'
                                    : 'Choose one to colour it.'
                            }
                        >
                            <HiddenHint slot={slot} />
                        </ColorDock>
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
