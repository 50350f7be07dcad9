import { FACINGS, type Facing } from '@likeness/preview';
import { useMemo, useRef, useState } from 'react';
import { type Slot, useCatalogue, useStore } from '../store/index.js';
import { Button, ColorButton, matching, SearchBox, ThumbGrid } from '../widgets/index.js';
import { DropZone, FileButton } from './FileButton.js';
import { openIcon, tryOn } from './files.js';
import {
    type DmiFile,
    type IconState,
    setSpriterState,
    type Trial,
    useSpriterState,
} from './spriter-state.js';

const ACCEPT = '.dmi,.png';
const THUMB_SIZE = 96;
const MOST_TRIALS = 16;
const FILE_ORDER: readonly Facing[] = ['south', 'north', 'east', 'west'];
const KINDS = { clothing: 'Clothing', held: 'Held', part: 'Parts', underwear: 'Underwear' };

/** A window on the DMI itself, which any browser reads as a PNG. */
function StateThumb({ dmi, state }: { dmi: DmiFile; state: IconState }) {
    const facing = useStore((each) => each.facing);
    const { url, columns, width, height } = dmi;
    const image = state.firstImage + (state.dirs < FACINGS.length ? 0 : FILE_ORDER.indexOf(facing));
    const fit = THUMB_SIZE / Math.max(width, height);
    const style = {
        width,
        height,
        scale: `${Math.floor(fit) || fit}`,
        backgroundImage: `url("${url}")`,
        backgroundPosition: `${-(image % columns) * width}px ${-Math.floor(image / columns) * height}px`,
    };
    return <span className="state-thumb" style={style} />;
}

/** Games name a DMI for what it holds, such as hats.dmi or human_face.dmi. */
function likelySlot(slots: readonly Slot[], fileName: string): string {
    const name = fileName
        .toLowerCase()
        .replace(/hat|helmet/, 'head')
        .replace('face', 'hair')
        .replace(/(left|right)hand/, (_, side) => `${side[0]}_hand`);
    const named = slots.findLast(({ id }) => id.length > 2 && name.includes(id));
    return (named ?? slots.find(({ id }) => id === 'head') ?? slots[0])?.id ?? '';
}

function SlotMenu({ value, onChange }: { value: string; onChange(slot: string): void }) {
    const { slots } = useCatalogue();
    const groupOf = ({ kind }: Slot) => KINDS[kind as keyof typeof KINDS] ?? 'Face';
    return (
        <label className="slot-menu">
            <span className="caption">Wear as</span>
            <select className="text-field" value={value} onChange={({ target }) => onChange(target.value)}>
                {[...Object.values(KINDS), 'Face'].map((group) => (
                    <optgroup key={group} label={group}>
                        {slots
                            .filter((slot) => groupOf(slot) === group)
                            .map(({ id, name }) => (
                                <option key={id} value={id}>
                                    {name}
                                </option>
                            ))}
                    </optgroup>
                ))}
            </select>
        </label>
    );
}

function Worn({ trial }: { trial: Trial }) {
    const trials = useSpriterState('trials');
    const slot = useCatalogue().slots.find(({ id }) => id === trial.slot)?.name ?? trial.slot;
    return (
        <li className="trial">
            <ColorButton
                label={`Tint of ${slot}`}
                value={trial.color ?? '#ffffff'}
                onChange={(color) =>
                    setSpriterState({
                        trials: trials.map((each) => (each === trial ? { ...each, color } : each)),
                    })
                }
            />
            <span className="caption">{slot}</span>
            <span className="trial-state">"{trial.state}"</span>
            <Button
                icon="close"
                label={`Take off ${slot}`}
                tone="quiet"
                onClick={() => setSpriterState({ trials: trials.filter((each) => each !== trial) })}
            />
        </li>
    );
}

function States({ dmi }: { dmi: DmiFile }) {
    const { slots } = useCatalogue();
    const trials = useSpriterState('trials');
    const slot = useSpriterState('slot') ?? likelySlot(slots, dmi.name);
    const [query, setQuery] = useState('');
    const grid = useRef<HTMLDivElement>(null);
    const groups = useMemo(() => [{ items: matching(dmi.states, query) }], [dmi, query]);
    const worn = trials.find((trial) => trial.slot === slot);
    return (
        <>
            <div className="tool-line">
                <SlotMenu value={slot} onChange={(id) => setSpriterState({ slot: id })} />
                <SearchBox
                    label="Search states"
                    value={query}
                    onChange={setQuery}
                    onLeave={() => grid.current?.focus()}
                />
                <FileButton accept={ACCEPT} onFile={openIcon}>
                    Choose a DMI
                </FileButton>
            </div>
            <p className="tool-file">
                {dmi.name}: {dmi.states.length} {dmi.states.length === 1 ? 'state' : 'states'} of {dmi.width}×
                {dmi.height}
            </p>
            <ThumbGrid
                ref={grid}
                label="States"
                groups={groups}
                empty={dmi.states.length ? undefined : 'It has no states.'}
                isSelected={({ name }) => worn?.fileName === dmi.name && worn.state === name}
                isDisabled={() => !worn && trials.length >= MOST_TRIALS}
                tip={({ name, dirs, frames, movement }) =>
                    `"${name}"\nDirections: ${dirs}. Frames: ${frames}.${movement ? ' For movement.' : ''}`
                }
                thumb={(state) => <StateThumb dmi={dmi} state={state} />}
                onPick={(state) => tryOn(dmi, state, slot)}
            />
            <div className="color-bar">
                <div className="color-bar-line">
                    {trials.length === 0 && <span className="color-bar-idle">Pick a state to wear it.</span>}
                    <ul className="trials" aria-label="Tried on">
                        {trials.map((trial) => (
                            <Worn key={trial.slot} trial={trial} />
                        ))}
                    </ul>
                </div>
            </div>
        </>
    );
}

export function TryOn() {
    const dmi = useSpriterState('dmi');
    return dmi ? (
        <States key={dmi.name} dmi={dmi} />
    ) : (
        <DropZone icon="grid" title="Drop a DMI anywhere">
            <p>Wear any of its states in any slot, with no code. Only you see it, and nothing is saved.</p>
            <FileButton accept={ACCEPT} tone="primary" onFile={openIcon}>
                Choose a DMI
            </FileButton>
        </DropZone>
    );
}
