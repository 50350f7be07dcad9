import { cropped, drawFacing, inkOf, PixelCanvas, type Pixels, useDrawing } from '@likeness/preview';
import { useEffect, useMemo, useRef } from 'react';
import { act, type SaveSlot, tell, useStore } from '../store/index.js';
import { Button, Icon } from '../widgets/index.js';
import { Hidden } from './Hidden.js';

const FACE = 22;

/** The top of a figure, centred on its head. */
function faceOf(figure: Pixels): Pixels {
    const ink = inkOf(figure) ?? figure;
    const head = inkOf(cropped(figure, { ...ink, height: FACE / 2 })) ?? ink;
    const left = head.left + Math.round((head.width - FACE) / 2);
    return cropped(figure, { left, top: ink.top - 2, width: FACE, height: FACE });
}

function Face({ slot }: { slot: number }) {
    const { loaded } = useDrawing(useStore(({ drawings }) => drawings[slot - 1]));
    const face = useMemo(() => loaded && faceOf(drawFacing(loaded, 'south').picture), [loaded]);
    // Without its face, a save slot still has its number and its name.
    return face && <PixelCanvas pixels={face} scale={2} />;
}

function nameOf({ slot, name }: SaveSlot): string {
    return `Slot ${slot}: ${name || 'unnamed'}`;
}

async function empty(slot: number): Promise<void> {
    const { refused, undo } = await act('clear_slot', { slot });
    if (!refused) {
        tell('note', `Slot ${slot} is empty.`, undefined, { name: 'Undo', run: undo });
    }
}

/** The player's saved characters. */
export function SaveSlots() {
    const slots = useStore((state) => state.slots);
    const inUse = useStore((state) => state.slot);
    const free = slots.find((each) => each.empty && each.slot !== inUse);
    const isEmpty = slots.some((each) => each.empty && each.slot === inUse);
    const list = useRef<HTMLDivElement>(null);
    useEffect(() => {
        const strip = list.current as HTMLElement;
        // Not `scrollIntoView`, which would scroll the page too.
        const centre = () => {
            const own = strip.getBoundingClientRect();
            const tile = strip.querySelector(`[data-slot="${inUse}"]`)?.getBoundingClientRect() ?? own;
            strip.scrollBy(
                (tile.left + tile.right - own.left - own.right) / 2,
                (tile.top + tile.bottom - own.top - own.bottom) / 2,
            );
        };
        const observer = new ResizeObserver(centre);
        observer.observe(strip);
        return () => observer.disconnect();
    }, [inUse]);
    return (
        <nav className="save-slots" aria-label="Characters">
            <div ref={list} className="save-slot-list">
                {slots
                    .filter((each) => !each.empty || each.slot === inUse)
                    .map((each) => (
                        <button
                            key={each.slot}
                            type="button"
                            className="tile save-slot"
                            aria-label={nameOf(each)}
                            data-slot={each.slot}
                            aria-current={each.slot === inUse}
                            data-tip={nameOf(each)}
                            onClick={() => act('change_slot', { slot: each.slot })}
                        >
                            <Face slot={each.slot} />
                            <span aria-hidden="true">{each.slot}</span>
                        </button>
                    ))}
                {free && (
                    <button
                        type="button"
                        className="tile save-slot"
                        aria-label="New character"
                        data-tip="New character"
                        data-empty
                        onClick={() => act('change_slot', { slot: free.slot })}
                    >
                        <Icon name="plus" />
                    </button>
                )}
            </div>
            <Hidden />
            <Button
                icon="trash"
                label="Empty this save slot"
                tone="quiet"
                aria-disabled={isEmpty}
                onClick={() => isEmpty || empty(inUse)}
            />
        </nav>
    );
}
