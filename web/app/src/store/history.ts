import { patchBetween } from './patches.js';
import type { Preferences, Replies } from './protocol.js';
import type { AimedEdit } from './queue.js';
import type { Snapshot } from './screen.js';

const MOST_STEPS = 200;

export type Direction = 'undo' | 'redo';
type Undo = NonNullable<Replies['undo']>;

/** One press of Undo or Redo. The server says what takes back each of its actions. */
export class Step {
    readonly undos = new Map<number, Undo>();
    /** How many of its actions have had no answer yet. */
    unanswered = 0;

    constructor(
        /** Null for a change to the player's own preferences. */
        public saveSlot: number | null,
        /** What was on screen before it, to show while its inverse is pending. */
        public before: { snapshot?: Snapshot; bloom?: number },
        readonly gesture?: string,
    ) {}

    note(seq: number, undo: Undo | undefined): void {
        if (undo) {
            this.undos.set(seq, undo);
            this.saveSlot &&= undo.character_slot;
        } else {
            this.undos.delete(seq);
        }
    }

    /** Its inverses as merge patches, in the order in which they would run. */
    patches(): Preferences[] {
        return this.#latestFirst().flatMap(([, { inverse }]) =>
            inverse.action === 'revert' && inverse.params.from && inverse.params.to
                ? [patchBetween(JSON.parse(inverse.params.from), JSON.parse(inverse.params.to))]
                : [],
        );
    }

    #latestFirst(): [number, Undo][] {
        return [...this.undos].sort(([a], [b]) => b - a);
    }

    /** Takes out the latest actions that one inverse can take back, such as all of a drag. */
    take(): { edit: AimedEdit; putBack(): void } | undefined {
        const taken: [number, Undo][] = [];
        let edit: AimedEdit | undefined;
        for (const [seq, undo] of this.#latestFirst()) {
            const { inverse, character_slot, character_id } = undo;
            if (inverse.action !== 'revert') {
                edit = { ...inverse, character_slot };
            } else if (edit?.action !== 'revert') {
                edit = { ...inverse, character_slot, character_id };
            } else if (edit.params.to === inverse.params.from) {
                edit = { ...edit, params: { from: edit.params.from, to: inverse.params.to } };
            } else {
                break;
            }
            taken.push([seq, undo]);
            this.undos.delete(seq);
        }
        const putBack = () => {
            for (const [seq, undo] of taken) {
                this.undos.set(seq, undo);
            }
        };
        return edit && { edit, putBack };
    }
}

/** A window's steps, in whichever save slots they were taken. */
export class History {
    readonly stacks: Record<Direction, Step[]> = { undo: [], redo: [] };
    /** The steps that the latest one displaced from Redo, in case it turns out to change nothing. */
    #displaced: { by: Step; redo: Step[] } | undefined;

    /** Changes of one gesture, such as a drag, make one step. */
    record(step: Step): Step {
        const last = this.stacks.undo.at(-1);
        if (step.gesture && step.gesture === last?.gesture && this.stacks.redo.length === 0) {
            return last;
        }
        this.#displaced = { by: step, redo: this.stacks.redo };
        this.stacks.undo = [...this.stacks.undo, step].slice(-MOST_STEPS);
        this.stacks.redo = [];
        return step;
    }

    remove(step: Step): void {
        this.stacks.undo = this.stacks.undo.filter((other) => other !== step);
        this.stacks.redo = this.stacks.redo.filter((other) => other !== step);
    }

    dropIfEmpty(step: Step): void {
        if (step.unanswered === 0 && step.undos.size === 0) {
            if (this.#displaced?.by === step && this.stacks.undo.at(-1) === step) {
                this.stacks.redo = this.#displaced.redo;
            }
            this.remove(step);
        }
    }

    /** Once another window has changed a save slot, what was on screen before is no forecast of an undo. */
    forgetSnapshots(saveSlot: number): void {
        for (const step of [...this.stacks.undo, ...this.stacks.redo]) {
            if (step.saveSlot === saveSlot) {
                step.before = {};
            }
        }
    }
}
