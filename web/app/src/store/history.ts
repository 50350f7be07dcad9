import type { Preferences } from './protocol.js';

const MOST_STEPS = 200;

export type Direction = 'undo' | 'redo';

/** One slot's earlier and undone characters. */
export class History {
    readonly stacks: Record<Direction, Preferences[]> = { undo: [], redo: [] };
    #gesture: string | undefined;

    /** Changes of one gesture, such as a drag, make one step. */
    record(before: Preferences, gesture: string | undefined): void {
        if (gesture === undefined || gesture !== this.#gesture) {
            this.stacks.undo = [...this.stacks.undo, before].slice(-MOST_STEPS);
        }
        this.stacks.redo = [];
        this.#gesture = gesture;
    }

    /** The character to go to from `current`, if there is one. */
    step(direction: Direction, current: Preferences): Preferences | undefined {
        const target = this.stacks[direction].pop();
        if (target) {
            this.stacks[direction === 'undo' ? 'redo' : 'undo'].push(current);
            this.#gesture = undefined;
        }
        return target;
    }
}
