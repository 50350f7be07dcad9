import type { Drawing, Facing } from '@likeness/preview';
import { useSyncExternalStore } from 'react';
import type { SpriterState } from '../spriter/spriter-state.js';
import type { Wardrobe } from './catalogue.js';
import type { CharacterView, ServerState } from './protocol.js';

export interface Message {
    id: number;
    tone: 'error' | 'note';
    text: string;
    details?: readonly string[];
    offer?: { name: string; run(): void };
}

/** What the page knows by itself. */
interface OwnState {
    connection: 'connecting' | 'open' | 'lost';
    /** Whether a change has yet to reach the server's disk. */
    isUnsaved: boolean;
    /** Whether the character on screen has edits that the server has yet to run. */
    isPending: boolean;
    /** Each save slot's picture, from the first, once it has come. */
    drawings: readonly (Drawing | undefined)[];
    canUndo: boolean;
    canRedo: boolean;
    facing: Facing;
    lights: boolean;
    messages: readonly Message[];
    /** The id of the open tab. */
    tab?: string;
    theme: string;
    /** The preferences that randomising leaves alone. */
    locked: readonly string[];
    spriter?: SpriterState;
}

/** The server's keys are those of the save slot on screen, with pending edits shown. `confirmed` is its view without. */
export type State = OwnState & ServerState & { wardrobe: Wardrobe; confirmed: CharacterView };

const start: OwnState = {
    connection: 'connecting',
    isUnsaved: false,
    isPending: false,
    drawings: [],
    canUndo: false,
    canRedo: false,
    facing: 'south',
    lights: true,
    messages: [],
    theme: 'aphelion',
    locked: [],
};

// The tabs are shown only once `wardrobe` is here, and the server's keys come before it.
let state = start as State;
/** What components go on reading while rendering is paused. */
let paused: State | undefined;
const listeners = new Set<() => void>();

function notify(): void {
    for (const listener of listeners) {
        listener();
    }
}

export function getState(): State {
    return state;
}

export function setState(change: Partial<State>): void {
    if (Object.entries(change).every(([key, value]) => state[key as keyof State] === value)) {
        return;
    }
    state = { ...state, ...change };
    notify();
}

/** Components see no change of the state until `resumeRendering`. */
export function pauseRendering(): void {
    paused ??= state;
}

export function resumeRendering(): void {
    paused = undefined;
    notify();
}

export function subscribe(listener: () => void): () => void {
    listeners.add(listener);
    return () => listeners.delete(listener);
}

/** Renders again when the selected value is another. Select what is in the state; make nothing new. */
export function useStore<Value>(select: (state: State) => Value): Value {
    return useSyncExternalStore(subscribe, () => select(paused ?? state));
}

/** Names the character on screen. Another that takes its save slot has another key. */
export function characterKey({ slot, slots }: Pick<State, 'slot' | 'slots'>): string {
    return `${slot} ${slots[slot - 1]?.id}`;
}
