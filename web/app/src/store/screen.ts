// What the player sees: the server's state, with the edits that it has yet to run laid over it.
import type { Drawing } from '@likeness/preview';
import type { SaveSlot, ServerState } from './protocol.js';

/** What the tabs read of a character. */
export type Described = Pick<ServerState, 'character' | 'view' | 'choices' | 'markings_body'>;

/** One save slot, as it is shown. */
export interface Snapshot extends Described {
    saved: SaveSlot;
    drawing?: Drawing;
}

export function described({ character, view, choices, markings_body }: Described): Described {
    return { character, view, choices, markings_body };
}

export class Screen {
    saveSlot: number;
    bloom: number;
    readonly #edited = new Map<number, Snapshot>();

    constructor(
        readonly server: ServerState,
        /** A save slot as the server last described it, or as it would be if it were emptied. */
        readonly known: (saveSlot: number, asEmpty?: boolean) => Snapshot | undefined,
    ) {
        this.saveSlot = server.slot;
        this.bloom = server.game_preferences.emissive_bloom;
    }

    snapshot(saveSlot: number): Snapshot | undefined {
        return this.#edited.get(saveSlot) ?? this.known(saveSlot);
    }

    /** A save slot that has not been described yet waits for the server. Until then, edits go to the one on screen. */
    show(saveSlot: number): void {
        this.saveSlot = this.snapshot(saveSlot) ? saveSlot : this.saveSlot;
    }

    replace(saveSlot: number, snapshot: Snapshot | undefined): void {
        if (snapshot) {
            this.#edited.set(saveSlot, snapshot);
        }
    }

    edit(saveSlot: number, change: (snapshot: Snapshot) => Partial<Described>): void {
        const snapshot = this.snapshot(saveSlot);
        if (snapshot) {
            const edited = { ...snapshot, ...change(snapshot) };
            const { real_name } = edited.character;
            const name = typeof real_name === 'string' ? real_name : null;
            this.replace(saveSlot, { ...edited, saved: { ...snapshot.saved, name, empty: false } });
        }
    }

    isEdited(saveSlot: number): boolean {
        return this.#edited.has(saveSlot);
    }

    slots(): SaveSlot[] {
        const { slots } = this.server;
        return this.#edited.size ? slots.map((each) => this.#edited.get(each.slot)?.saved ?? each) : slots;
    }
}
