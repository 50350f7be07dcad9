// Actions go one at a time, each once the last has been applied. So a drag sends as fast as the server answers and
// no faster, and each change has a known character before it to undo to.
import type { Wardrobe } from './catalogue.js';
import { type Direction, History } from './history.js';
import { requestJson } from './http.js';
import { tell } from './messages.js';
import type { CharacterView, Edit, ParamsOf, Preferences, Question, Update } from './protocol.js';
import { openSocket } from './socket.js';
import { getState, type State, setState } from './state.js';

const WARDROBE_RETRY_MS = 3000;
const LARGEST_ACTION = 511 * 1024;
const REFUSAL = 'That could not be done.';

/** What the server replied to an action, if anything. */
export type Outcome = Pick<Update, 'refused' | 'warnings'> & { character_id?: string | null };

export interface ActOptions {
    control?: string;
    predict?(view: CharacterView): CharacterView;
    slot?: number;
}

interface Job {
    /** Called when its turn comes. */
    make(state: State): Edit | undefined;
    gesture?: string;
    isTravel?: boolean;
    waiters: ((outcome: Outcome) => void)[];
}

const histories = new Map<number, History>();
const waiting: Job[] = [];
let running: { job: Job; seq: number; slot: number; before: Preferences } | undefined;
let unsaved: (Edit & { seq: number })[] = [];
let lastSeq = 0;
let gestureCount = 0;
let send: ReturnType<typeof openSocket> = () => {};

function historyOf(slot: number): History {
    const history = histories.get(slot) ?? new History();
    histories.set(slot, history);
    return history;
}

function resolve(job: Job, outcome: Outcome): void {
    for (const waiter of job.waiters) {
        waiter(outcome);
    }
}

function advance(): void {
    const state = getState();
    while (!running && state.link === 'open' && waiting[0]) {
        const job = waiting.shift() as Job;
        const action = job.make(state);
        if (action && new TextEncoder().encode(JSON.stringify(action)).length > LARGEST_ACTION) {
            // The server would hang up on it, each time that it was sent again.
            const message = `It is larger than the ${LARGEST_ACTION / 1024} KiB that the server takes at once.`;
            tell('error', REFUSAL, [message]);
            resolve(job, { refused: { seq: null, action: action.action, message, temporary: false } });
        } else if (action) {
            const numbered = { ...action, seq: ++lastSeq };
            running = { job, seq: lastSeq, slot: state.slot, before: state.character };
            unsaved.push(numbered);
            send(numbered);
        } else {
            resolve(job, {});
        }
    }
    const { undo, redo } = historyOf(state.slot).stacks;
    setState({
        isUnsaved: unsaved.length + waiting.length > 0,
        canUndo: undo.length > 0,
        canRedo: redo.length > 0,
    });
}

function enqueue(job: Omit<Job, 'waiters'>): Promise<Outcome> {
    return new Promise((waiter) => {
        const replaced = job.gesture && job.gesture === waiting.at(-1)?.gesture ? waiting.pop() : undefined;
        waiting.push({ ...job, waiters: [...(replaced?.waiters ?? []), waiter] });
        advance();
    });
}

function finishRunning(): void {
    const { applied, slot, character, refused, warnings } = getState();
    if (!running || applied < running.seq) {
        return;
    }
    const { job, seq, before } = running;
    if (!job.isTravel && slot === running.slot && JSON.stringify(before) !== JSON.stringify(character)) {
        historyOf(slot).record(before, job.gesture);
    }
    running = undefined;
    const own = <Reply extends { seq: number | null }>(reply?: Reply) =>
        reply?.seq === seq ? reply : undefined;
    resolve(job, { refused: own(refused), warnings: own(warnings) });
}

async function loadWardrobe(base: string): Promise<void> {
    const isWanted = () => getState().constants.base === base && getState().wardrobe?.base !== base;
    try {
        const loaded = isWanted() && (await requestJson<Wardrobe>(`${base}/constants.json`));
        if (loaded && isWanted()) {
            // A saved icon changes no entry, and lists keep their places while the catalogue is the same object.
            const known = getState().wardrobe?.catalogue;
            const isSame = known && JSON.stringify(known) === JSON.stringify(loaded.catalogue);
            setState({ wardrobe: { ...loaded, base, ...(isSame && { catalogue: known }) } });
        }
    } catch (error) {
        if (isWanted()) {
            tell('note', `The wardrobe has not loaded yet. ${(error as Error).message}`);
            window.setTimeout(loadWardrobe, WARDROBE_RETRY_MS, base);
        }
    }
}

function onUpdate(update: Update, isFirst: boolean): void {
    setState({ ...update, link: 'open' });
    const { ack, character_preview, lights } = getState();
    unsaved = unsaved.filter(({ seq }) => seq > ack);
    if (isFirst) {
        unsaved.forEach(send);
        ask('character_preview', { have: character_preview?.id });
        if (!lights) {
            ask('character_preview_lights', { off: true });
        }
    }
    if (update.constants) {
        loadWardrobe(update.constants.base);
    }
    if (update.refused) {
        tell('error', REFUSAL, [update.refused.message]);
    }
    if (update.notice) {
        tell('error', update.notice);
    }
    finishRunning();
    advance();
}

export function startSession(): void {
    send = openSocket({ onUpdate, onLost: () => setState({ link: 'lost' }) });
    // A press starts a gesture, and so does the keyboard's coming to a control.
    document.addEventListener('pointerdown', () => gestureCount++, { capture: true });
    document.addEventListener('focusin', ({ target }) => {
        gestureCount += Number((target as Element).matches(':focus-visible'));
    });
    window.addEventListener('beforeunload', (event) => {
        const { isUnsaved, link, save_error } = getState();
        if (isUnsaved && (link !== 'open' || save_error)) {
            event.preventDefault();
        }
    });
}

/** Asks for something that changes nothing. It is dropped while the link is down: ask again when it is `open`. */
export function ask<Name extends Question['action']>(action: Name, params?: ParamsOf<Name>): void {
    send({ action, params } as Question);
}

/**
 * Runs an action, which is kept until it is saved and can be undone. A refusal is shown to the player.
 * Name the `control` of a drag or of typing: its values replace each other, and undo as one.
 */
export function act<Name extends Edit['action']>(
    action: Name,
    params: ParamsOf<Name>,
    { control }: ActOptions = {},
): Promise<Outcome> {
    return enqueue({
        make: () => ({ action, params }) as Edit,
        gesture: control && `${control} ${gestureCount}`,
    });
}

/** A merge patch, or what makes one from the state that all earlier actions leave. */
export type Patch = Preferences | ((state: State) => Preferences);

export function change(patch: Patch, control?: string): Promise<Outcome> {
    return enqueue({
        make: (state) => ({
            action: 'change',
            params: { patch: typeof patch === 'function' ? patch(state) : patch },
        }),
        gesture: control && `${control} ${gestureCount}`,
    });
}

/** Resolves once every earlier action has been run. */
export function settled(): Promise<unknown> {
    return enqueue({ make: () => undefined });
}

export function travel(direction: Direction): void {
    enqueue({
        isTravel: true,
        make: ({ slot, character }) => {
            const target = historyOf(slot).step(direction, character);
            return target && { action: 'replace_character', params: { character: target } };
        },
    });
}

/** For an action that rolls dice, so that it comes out the same if it has to be sent again. */
export function newSeed(): number {
    return Math.floor(Math.random() * 2 ** 31);
}
