import type { Facing } from '@likeness/preview';
import type { Slot } from '../store/index.js';

/** How a thumbnail shows its entry best. */
export interface Framing {
    /** Those that it can be seen from, if not all. When the preview is turned to another, it shows the first. */
    sides?: readonly Facing[];
    /** The row of the tile to put in the middle. */
    row: number;
    /** The scale in a list's tile, and in a category. */
    zoom: { tile: number; category: number };
}

export const WHOLE_BODY: Framing = { row: 15.5, zoom: { tile: 3, category: 2 } };

const CLOSE = { tile: 4, category: 3 };

const SIDES: [slots: RegExp, sides: Facing[]][] = [
    [/snout/, ['east', 'west']],
    [/tail|spine|taur|dorsal/, ['east', 'west', 'north']],
    [/back/, ['north', 'east', 'west']],
    [/eyes|facial|screen|glasses|mask/, ['south', 'east', 'west']],
];

function placeOf({ id, zone, kind }: Slot): Framing {
    if (zone === 'head' || /horn|snout|frill|antenna|head|hair|caps/.test(id)) {
        return { row: 7, zoom: { tile: kind === 'eyes' ? 7 : 5, category: kind === 'eyes' ? 4 : 3 } };
    }
    if (/shoe|sock/.test(id)) {
        return { row: 25, zoom: { tile: 5, category: 3 } };
    }
    if (/neck|shirt|bra|fluff|back|accessory|^id$/.test(id)) {
        return { row: 13, zoom: CLOSE };
    }
    if (/glove|belt|underwear/.test(id)) {
        return { row: 20, zoom: CLOSE };
    }
    return /taur|wing/.test(id) ? { row: 15, zoom: { tile: 2, category: 2 } } : WHOLE_BODY;
}

/** A wardrobe does not say where a slot shows, so this goes by its zone and by the names that games use. */
export function framingOf(slot: Slot): Framing {
    return { ...placeOf(slot), sides: SIDES.find(([slots]) => slots.test(slot.id))?.[1] };
}

export function sideShown({ sides }: Framing, facing: Facing): Facing {
    return sides?.[0] && !sides.includes(facing) ? sides[0] : facing;
}
