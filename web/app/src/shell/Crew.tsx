import {
    cropped,
    drawFacing,
    inkOf,
    loadPixels,
    PixelCanvas,
    type Pixels,
    useDrawing,
} from '@likeness/preview';
import { useEffect, useMemo, useState } from 'react';
import { act, request, type SaveSlot, tell, useStore } from '../store/index.js';
import { Button, Icon } from '../widgets/index.js';

const FACE = 22;

/** The top of a figure, centred on its head. */
function faceOf(figure: Pixels): Pixels {
    const ink = inkOf(figure) ?? figure;
    const head = inkOf(cropped(figure, { ...ink, height: FACE / 2 })) ?? ink;
    const left = head.left + Math.round((head.width - FACE) / 2);
    return cropped(figure, { left, top: ink.top - 2, width: FACE, height: FACE });
}

async function savedFace(slot: number): Promise<Pixels> {
    const response = await request(`/api/export?slot=${slot}&facing=south`, { cache: 'no-store' });
    const url = URL.createObjectURL(await response.blob());
    return faceOf(await loadPixels(url).finally(() => URL.revokeObjectURL(url)));
}

/** The slot in use follows the preview. The server draws each of the others once. */
function Face({ slot, isInUse }: { slot: number; isInUse: boolean }) {
    const { loaded } = useDrawing(
        useStore(({ character_preview: drawing }) => (isInUse && drawing?.slot === slot ? drawing : null)),
    );
    const live = useMemo(() => loaded && faceOf(drawFacing(loaded, 'south').picture), [loaded]);
    const [saved, setSaved] = useState<Pixels>();
    useEffect(() => {
        if (!isInUse) {
            // Without its face, a slot still has its number and its name.
            savedFace(slot).then(setSaved, () => {});
        }
    }, [slot, isInUse]);
    const face = live ?? saved;
    return face && <PixelCanvas pixels={face} scale={2} />;
}

function nameOf({ slot, name }: SaveSlot): string {
    return `Slot ${slot}: ${name || 'unnamed'}`;
}

async function empty(slot: number): Promise<void> {
    if (!(await act('clear_slot', { slot })).refused) {
        tell('note', `Slot ${slot} is empty. Undo brings its character back.`);
    }
}

/** The player's saved characters. */
export function Crew() {
    const slots = useStore((state) => state.slots);
    const inUse = useStore((state) => state.slot);
    const free = slots.find((each) => each.empty && each.slot !== inUse);
    const isEmpty = slots.some((each) => each.empty && each.slot === inUse);
    return (
        <nav className="crew" aria-label="Characters">
            <div className="crew-list">
                {slots
                    .filter((each) => !each.empty || each.slot === inUse)
                    .map((each) => (
                        <button
                            key={each.slot}
                            type="button"
                            className="tile crew-member"
                            aria-label={nameOf(each)}
                            aria-current={each.slot === inUse}
                            data-tip={nameOf(each)}
                            onClick={() => act('change_slot', { slot: each.slot })}
                        >
                            <Face slot={each.slot} isInUse={each.slot === inUse} />
                            <span aria-hidden="true">{each.slot}</span>
                        </button>
                    ))}
                {free && (
                    <button
                        type="button"
                        className="tile crew-member"
                        aria-label="New character"
                        data-tip="New character"
                        data-empty
                        onClick={() => act('change_slot', { slot: free.slot })}
                    >
                        <Icon name="plus" />
                    </button>
                )}
            </div>
            <Button
                icon="trash"
                label="Empty this slot"
                tone="quiet"
                aria-disabled={isEmpty}
                onClick={() => isEmpty || empty(inUse)}
            />
        </nav>
    );
}
