// What the player does to a character, and taking it back.

import { type Direction, Step } from './history.js';
import { tell } from './messages.js';
import { predictPatch } from './predict.js';
import type { CharacterView, Edit, ParamsOf, Preferences } from './protocol.js';
import type { AimedEdit, Answer, Job } from './queue.js';
import type { Screen } from './screen.js';
import { confirmed, history, onScreen, publish, queue, submit } from './session.js';
import { getState } from './state.js';

const REFUSAL = 'That could not be done.';

export interface Outcome extends Pick<Answer, 'refused' | 'warnings'> {
    /** The `id` of the character that it left in the save slot, if it changed anything. */
    character_id?: string | null;
    /** The preferences that it took out of the save. */
    removed?: string[];
    /** Takes back this action, whatever has been done since. */
    undo(): void;
}

export interface ActOptions {
    /** Names a drag or typing: its values replace each other, and undo as one. */
    control?: string;
    /** How it shows until the server has run it. */
    predict?(view: CharacterView): CharacterView;
    /** A save slot to change to and edit, in place of the one on screen. */
    saveSlot?: number;
}

let gestureCount = 0;

/** A press starts a gesture, and so does the keyboard's coming to a control. */
export function countGestures(): void {
    document.addEventListener('pointerdown', () => gestureCount++, { capture: true });
    document.addEventListener('focusin', ({ target }) => {
        gestureCount += Number((target as Element).matches(':focus-visible'));
    });
}

function report({ refused }: Answer): void {
    if (refused) {
        tell('error', REFUSAL, [refused.message]);
    }
}

/** `saveSlot` may not be known until the turn comes. */
function changeSaveSlot(saveSlot: () => number | null): Promise<Answer> {
    return submit({
        make() {
            const wanted = saveSlot();
            return wanted && wanted !== confirmed().slot
                ? { action: 'change_slot', params: { slot: wanted }, character_slot: wanted }
                : undefined;
        },
        predict: (screen) => screen.show(saveSlot() ?? screen.saveSlot),
        onAnswer: (answer) => answer.refused && report(answer),
    });
}

function bloomOf(edit: Edit): number | undefined {
    const isBloom = edit.action === 'set_preference' && edit.params.preference === 'emissive_bloom';
    return isBloom ? Number(edit.params.value) : undefined;
}

function predict(screen: Screen, saveSlot: number, edit: Edit, options: ActOptions): void {
    const { wardrobe } = getState();
    if (bloomOf(edit) !== undefined) {
        screen.bloom = bloomOf(edit) as number;
    } else if (edit.action === 'clear_slot') {
        screen.replace(edit.params.slot, screen.known(edit.params.slot, true));
    } else if (edit.action === 'change') {
        screen.edit(saveSlot, (snapshot) => predictPatch(snapshot, edit.params.patch, wardrobe.catalogue));
    } else if (edit.action !== 'open_share') {
        screen.edit(saveSlot, ({ view }) => ({ view: options.predict?.(view) ?? view }));
    }
}

/** Names the character that the player sees in that save slot, so that the edit cannot land on another. */
function aimed(edit: Edit, saveSlot: number): AimedEdit {
    const screen = onScreen();
    const saved = screen?.snapshot(saveSlot)?.saved ?? screen?.slots()[saveSlot - 1];
    // Windows that are on one empty save slot are making the same character.
    const isSharedStart =
        saved?.id === null && confirmed().slot === saveSlot && confirmed().slots[saveSlot - 1]?.empty;
    const isOfCharacter =
        !['open_share', 'withdraw_share'].includes(edit.action) && bloomOf(edit) === undefined;
    return {
        ...edit,
        character_slot: saveSlot,
        ...(isOfCharacter && !isSharedStart && { character_id: saved?.id }),
    };
}

/** A step that returns to what is on screen now. */
function stepBackTo(step: Step): Step {
    const screen = onScreen();
    return new Step(
        step.saveSlot,
        step.saveSlot ? { snapshot: screen?.snapshot(step.saveSlot) } : { bloom: screen?.bloom },
    );
}

/** The job counts towards the step, which goes if none of its jobs changes anything. */
function submitAs(step: Step, job: Job): Promise<Answer> {
    step.unanswered++;
    return submit(job).then((answer) => {
        step.unanswered--;
        history.dropIfEmpty(step);
        publish();
        return answer;
    });
}

/** Sends the step's inverses, the latest first. What takes those back goes to `opposite`. */
function inverseJob(step: Step, opposite: Step, direction: Direction): Job {
    const patches = step.patches();
    let taken: ReturnType<Step['take']>;
    return {
        make() {
            taken = step.take();
            return taken?.edit;
        },
        predict(screen) {
            screen.bloom = step.before.bloom ?? screen.bloom;
            if (step.saveSlot && step.before.snapshot) {
                screen.replace(step.saveSlot, step.before.snapshot);
            } else if (step.saveSlot) {
                for (const patch of patches) {
                    screen.edit(step.saveSlot, (snapshot) =>
                        predictPatch(snapshot, patch, getState().wardrobe.catalogue),
                    );
                }
            }
        },
        onAnswer(answer, seq) {
            opposite.note(seq, answer.undo);
            report(answer);
            if (answer.refused?.temporary) {
                taken?.putBack();
                history.remove(step);
                history.stacks[direction].push(step);
            } else if (step.undos.size > 0) {
                queue.addFirst(inverseJob(step, opposite, direction));
            }
            if (answer.warnings?.messages[0]) {
                tell('note', answer.warnings.messages[0]);
            }
        },
    };
}

function takeBack(step: Step, direction: Direction): void {
    if (!history.stacks[direction].includes(step)) {
        return;
    }
    const opposite = stepBackTo(step);
    history.remove(step);
    history.stacks[direction === 'undo' ? 'redo' : 'undo'].push(opposite);
    changeSaveSlot(() => step.saveSlot);
    submitAs(opposite, inverseJob(step, opposite, direction));
}

export function travel(direction: Direction): void {
    const step = history.stacks[direction].at(-1);
    if (step) {
        takeBack(step, direction);
    }
}

function removedBy({ inverse }: NonNullable<Answer['undo']>): string[] {
    if (inverse.action !== 'revert') {
        return [];
    }
    const [left, found] = [inverse.params.from, inverse.params.to].map((text) => JSON.parse(text ?? '{}'));
    return Object.keys(found).filter((key) => !(key in left));
}

/** Runs an action on the character on screen. It is kept until it is saved, and a refusal is shown to the player. */
export async function act<Name extends Edit['action']>(
    action: Name,
    params: ParamsOf<Name>,
    options: ActOptions = {},
): Promise<Outcome> {
    const edit = { action, params } as Edit;
    if (edit.action === 'change_slot') {
        return { ...(await changeSaveSlot(() => edit.params.slot)), undo() {} };
    }
    const saveSlot = options.saveSlot ?? getState().slot ?? 1;
    const message = aimed(edit, saveSlot);
    if (edit.action === 'share' || edit.action === 'withdraw_share') {
        return { ...(await submit({ make: () => message, onAnswer: report })), undo() {} };
    }
    if (options.saveSlot) {
        changeSaveSlot(() => saveSlot);
    }
    const gesture = options.control && `${saveSlot} ${options.control} ${gestureCount}`;
    const screen = onScreen();
    const step = history.record(
        bloomOf(edit) === undefined
            ? new Step(
                  saveSlot,
                  edit.action === 'open_share' ? {} : { snapshot: screen?.snapshot(saveSlot) },
                  gesture,
              )
            : new Step(null, { bloom: screen?.bloom }, gesture),
    );
    const { undo, ...replies } = await submitAs(step, {
        make: () => message,
        predict: (shown) => predict(shown, saveSlot, edit, options),
        gesture,
        onAnswer(answer, seq) {
            step.note(seq, answer.undo);
            report(answer);
        },
    });
    const removed = undo && removedBy(undo);
    return { ...replies, character_id: undo?.character_id, removed, undo: () => takeBack(step, 'undo') };
}

export function change(patch: Preferences, control?: string): Promise<Outcome> {
    return act('change', { patch }, { control });
}

/** Resolves once every earlier action has been run. */
export function settled(): Promise<unknown> {
    return submit({ make: () => undefined });
}

/** For an action that rolls dice, so that it comes out the same if it has to be sent again. */
export function newSeed(): number {
    return Math.floor(Math.random() * 2 ** 31);
}
