// The player's other save slots, fetched ahead so that changing to one shows it at once, even offline.
import type { Drawing } from '@likeness/preview';
import { request } from './http.js';
import type { PageMessage, Replies, SaveSlot, ServerState } from './protocol.js';
import { described, type Snapshot } from './screen.js';

/** Another window's drag changes a save slot many times a second. */
const REST_MS = 250;
/** All empty save slots look alike, so they share one snapshot. */
const EMPTY = 0;

function placeOf({ slot, empty }: SaveSlot): number {
    return empty ? EMPTY : slot;
}

function stampOf({ id, revision }: SaveSlot, server: ServerState): string {
    return `${server.constants.version} ${id} ${revision}`;
}

async function drawingOf({ character }: Snapshot): Promise<Drawing> {
    const response = await request('/api/character/preview', {
        method: 'POST',
        body: JSON.stringify(character),
    });
    // No drawing of the window's own has this id.
    return { ...(await response.json()), id: 0 };
}

export class Snapshots {
    readonly #held = new Map<number, { stamp: string; snapshot: Snapshot }>();
    /** The stamp at which each was last asked for. */
    readonly #asked = new Map<number, string>();
    #timer = 0;

    constructor(
        readonly server: () => ServerState,
        readonly send: (message: PageMessage) => void,
        readonly onChange: () => void,
    ) {}

    get(saveSlot: number, asEmpty = false): Snapshot | undefined {
        const server = this.server();
        const saved = server.slots[saveSlot - 1] as SaveSlot;
        const snapshot = this.#held.get(asEmpty ? EMPTY : placeOf(saved))?.snapshot;
        if (saveSlot === server.slot && !asEmpty) {
            const own = server.character_preview;
            return { ...described(server), saved, drawing: own?.slot === saveSlot ? own : snapshot?.drawing };
        }
        return snapshot && { ...snapshot, saved: { ...snapshot.saved, slot: saveSlot } };
    }

    /** The window is leaving this snapshot, which serves until the save slot is described again. */
    keep(snapshot: Snapshot): void {
        this.#held.set(placeOf(snapshot.saved), { stamp: '', snapshot });
        this.#asked.delete(placeOf(snapshot.saved));
    }

    /** Asks for those that are missing or out of date. */
    refresh(isNewConnection: boolean): void {
        if (isNewConnection) {
            this.#asked.clear();
            this.#ask();
        } else if (!this.#timer && this.#stale().length > 0) {
            this.#timer = window.setTimeout(() => {
                this.#timer = 0;
                this.#ask();
            }, REST_MS);
        }
    }

    hear(description: NonNullable<Replies['slot_description']>): void {
        const server = this.server();
        const saved = server.slots[description.slot - 1] as SaveSlot;
        const place = placeOf(saved);
        const { drawing } = this.#held.get(place)?.snapshot ?? {};
        const held = {
            stamp: stampOf(saved, server),
            snapshot: { ...described({ ...server, ...description }), saved, drawing },
        };
        this.#held.set(place, held);
        this.onChange();
        drawingOf(held.snapshot).then(
            (drawn) => {
                held.snapshot = { ...held.snapshot, drawing: drawn };
                this.onChange();
            },
            // Without its picture, a save slot still has its number and its name.
            () => {
                held.stamp = '';
            },
        );
    }

    #stale(): SaveSlot[] {
        const server = this.server();
        const firstEmpty = server.slots.find(({ empty }) => empty);
        return server.slots.filter((saved) => {
            const stamps = [this.#held.get(placeOf(saved))?.stamp, this.#asked.get(placeOf(saved))];
            const isWanted = saved.empty ? saved === firstEmpty : saved.slot !== server.slot;
            return isWanted && !stamps.includes(stampOf(saved, server));
        });
    }

    #ask(): void {
        for (const saved of this.#stale()) {
            this.#asked.set(placeOf(saved), stampOf(saved, this.server()));
            this.send({ action: 'describe_slot', character_slot: saved.slot });
        }
    }
}
