import type { Slot } from '../store/index.js';

/** How a thumbnail shows its entry best. */
export interface Framing {
    /** Quarters from the shared facing. */
    turn: number;
    /** The row of the tile to put in the middle. */
    row: number;
    /** The scale in a list's tile, and in a socket. */
    zoom: { tile: number; socket: number };
}

export const WHOLE_BODY: Framing = { turn: 0, row: 15.5, zoom: { tile: 3, socket: 2 } };

const CLOSE = { tile: 4, socket: 3 };

/** A wardrobe does not say where a slot shows, so this goes by its zone and by the names that games use. */
export function framingOf({ id, zone, kind }: Slot): Framing {
    const turn = /tail|spine|taur|snout/.test(id) ? -1 : /back/.test(id) ? 2 : 0;
    if (zone === 'head' || /horn|snout|frill|antenna/.test(id)) {
        return { turn, row: 7, zoom: { tile: kind === 'eyes' ? 7 : 5, socket: kind === 'eyes' ? 4 : 3 } };
    }
    if (/shoe|sock/.test(id)) {
        return { turn, row: 25, zoom: { tile: 5, socket: 3 } };
    }
    if (/neck|shirt|fluff|back|^id$/.test(id)) {
        return { turn, row: 13, zoom: CLOSE };
    }
    if (/glove|belt|underwear/.test(id)) {
        return { turn, row: 20, zoom: CLOSE };
    }
    return /taur|wing/.test(id) ? { turn, row: 15, zoom: { tile: 2, socket: 2 } } : { ...WHOLE_BODY, turn };
}
