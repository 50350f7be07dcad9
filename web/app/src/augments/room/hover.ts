// Which choice is on the body, as the pointer moves among a picker's tiles and out to the turn and light buttons.
import type { Area, Point } from '@likeness/preview';

const REST_MS = 250;
const LONGEST_TRIP_MS = 2000;
const CROSSING_MS = 120;
/** The heading is taken over at least this many pixels, since a hand wavers. */
const STRIDE = 10;
const AIM_MARGIN = 28;

/** Whether the line from one point through another goes on to meet an area, or nearly. */
export function aimsAt(from: Point, to: Point, area: Area): boolean {
    let [enters, leaves] = [0, Number.POSITIVE_INFINITY];
    for (const [start, step, low, length] of [
        [to.x, to.x - from.x, area.left, area.width],
        [to.y, to.y - from.y, area.top, area.height],
    ] as const) {
        const ends = [low - AIM_MARGIN, low + length + AIM_MARGIN].map((edge) => (edge - start) / step);
        enters = Math.max(enters, Math.min(...ends));
        leaves = Math.min(leaves, Math.max(...ends));
    }
    return enters <= leaves && Number.isFinite(enters) && enters > 0;
}

/** It reads no clock and sets no timer: its owner calls `tick` once `due` has come. */
export class PickerHover {
    tried: string | null = null;
    due: number | null = null;
    #next: string | null = null;
    #leftAt: number | null = null;
    #from: Point | null = null;
    #at: Point | null = null;
    #stride: Point | null = null;

    /** The pointer has moved. Say so before saying what it is on. */
    move(to: Point): void {
        if (!this.#stride || Math.hypot(to.x - this.#stride.x, to.y - this.#stride.y) >= STRIDE) {
            [this.#from, this.#stride] = [this.#stride, to];
        }
        this.#at = to;
    }

    /** Puts a choice on at once, or with null takes it off. */
    wear(id: string | null): void {
        this.tried = id;
        this.hold();
    }

    /** The pointer or the keyboard is on the buttons. */
    hold(): void {
        this.due = this.#leftAt = null;
    }

    /** A tile that is crossed on the way to the buttons takes over only if the pointer stays on it. */
    enter(id: string, buttons: Area | null, now: number): void {
        const isCrossing = buttons && this.#from && this.#at && aimsAt(this.#from, this.#at, buttons);
        if (isCrossing && this.tried !== null && this.tried !== id) {
            [this.#next, this.due, this.#leftAt] = [id, now + CROSSING_MS, null];
        } else {
            this.wear(id);
        }
    }

    /** The pointer is on neither a tile nor the buttons. */
    wander(now: number): void {
        if (this.tried !== null) {
            this.#leftAt ??= now;
            [this.#next, this.due] = [null, Math.min(now + REST_MS, this.#leftAt + LONGEST_TRIP_MS)];
        }
    }

    tick(): void {
        this.wear(this.#next);
    }
}
