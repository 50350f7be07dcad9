// Joins the socket, the queue of edits and the store.
import { History } from './history.js';
import { tell } from './messages.js';
import type { ParamsOf, Question, ServerState, Update } from './protocol.js';
import { type Answer, type Job, Queue } from './queue.js';
import { described, Screen, type Snapshot } from './screen.js';
import { ownSaveSlot } from './settings.js';
import { Snapshots } from './snapshots.js';
import { openSocket } from './socket.js';
import { getState, type State, setState } from './state.js';
import { loadWardrobe } from './wardrobe.js';

let server: ServerState | undefined;
let send: ReturnType<typeof openSocket> = () => {};
let screen: Screen | undefined;
/** What `screen` was made from. While that stays the same, so do the objects in the store. */
let sources: unknown[] = [];

export const history = new History();
export const queue = new Queue((edit) => send(edit));
const snapshots = new Snapshots(
    () => server as ServerState,
    (message) => send(message),
    () => {
        sources = [];
        publish();
    },
);

/** Undefined until the server has spoken. */
export function onScreen(): Screen | undefined {
    return screen;
}

function shown(from: ServerState): Partial<State> {
    const pending = queue.pending();
    const { slot, slots, game_preferences, character_preview } = from;
    const latest = [
        slot,
        slots,
        game_preferences,
        character_preview,
        ...Object.values(described(from)),
        ...pending,
    ];
    if (latest.length === sources.length && latest.every((source, i) => source === sources[i])) {
        return {};
    }
    sources = latest;
    const made = new Screen(from, (number, asEmpty) => snapshots.get(number, asEmpty));
    for (const job of pending) {
        job.predict?.(made);
    }
    screen = made;
    const snapshot = made.snapshot(made.saveSlot) as Snapshot;
    return {
        ...described(snapshot),
        slot: made.saveSlot,
        slots: made.slots(),
        game_preferences: { emissive_bloom: made.bloom },
        character_preview: snapshot.drawing ?? character_preview,
        drawings: slots.map((each) => made.snapshot(each.slot)?.drawing),
        confirmed: (made.known(made.saveSlot) ?? snapshot).view,
        isPending: made.isEdited(made.saveSlot),
    };
}

export function publish(update: Partial<State> = {}): void {
    const saveSlotBefore = screen?.saveSlot;
    const { undo, redo } = history.stacks;
    setState({
        ...update,
        ...(server && shown(server)),
        isUnsaved: queue.isUnsaved,
        canUndo: undo.length > 0,
        canRedo: redo.length > 0,
    });
    if (screen && screen.saveSlot !== saveSlotBefore) {
        ownSaveSlot.write(screen.saveSlot);
    }
}

export function submit(job: Job): Promise<Answer> {
    const answer = queue.add(job);
    if (getState().connection === 'open') {
        queue.advance();
    }
    publish();
    return answer;
}

function noteOthersChanges(before: ServerState, { slots = [], undo }: Update): void {
    for (const { slot, revision } of slots) {
        if (revision !== before.slots[slot - 1]?.revision && slot !== undo?.character_slot) {
            history.forgetSnapshots(slot);
        }
    }
}

function onUpdate(update: Update, isFirst: boolean): void {
    const before = server;
    if (before) {
        noteOthersChanges(before, update);
    }
    if (before && update.slot && update.slot !== before.slot) {
        snapshots.keep(snapshots.get(before.slot) as Snapshot);
    }
    server = { ...before, ...update } as ServerState;
    if (isFirst) {
        sources = [];
    }
    queue.hear(update, isFirst);
    queue.advance();
    publish({ ...update, connection: 'open' });
    if (isFirst) {
        ask('character_preview', { have: server.character_preview?.id });
        if (!getState().lights) {
            ask('character_preview_lights', { off: true });
        }
    }
    if (update.slot_description) {
        snapshots.hear(update.slot_description);
    }
    snapshots.refresh(isFirst);
    if (update.constants) {
        loadWardrobe(update.constants.base);
    }
    if (update.refused?.seq === null) {
        tell('error', update.refused.message);
    }
    if (update.notice) {
        tell('error', update.notice);
    }
}

export function startSession(): void {
    const firstSaveSlot = ownSaveSlot.read();
    send = openSocket({
        saveSlot: () => server?.slot ?? firstSaveSlot,
        onUpdate,
        onLost: () => setState({ connection: 'lost' }),
    });
    window.addEventListener('beforeunload', (event) => {
        // A connection that has only just stalled still looks open.
        if (queue.isUnsaved) {
            event.preventDefault();
        }
    });
}

/** Asks for something that changes nothing. It is dropped while the connection is down: ask again when it is `open`. */
export function ask<Name extends Question['action']>(action: Name, params?: ParamsOf<Name>): void {
    send({ action, params } as Question);
}

/** The server's own word, without what is pending. */
export function confirmed(): ServerState {
    return server as ServerState;
}
