import type { Facing } from '@likeness/preview';
import { useSyncExternalStore } from 'react';
import type { Workbench } from '../spriter/workbench.js';
import type { Wardrobe } from './catalogue.js';
import type { ServerState } from './protocol.js';

export interface Message {
    id: number;
    tone: 'error' | 'note';
    text: string;
    details?: readonly string[];
}

/** What the page knows by itself. */
interface OwnState {
    link: 'connecting' | 'open' | 'lost';
    /** Whether a change has yet to reach the server's disk. */
    isUnsaved: boolean;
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
    workbench?: Workbench;
}

export type State = OwnState & ServerState & { wardrobe: Wardrobe };

const start: OwnState = {
    link: 'connecting',
    isUnsaved: false,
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
const listeners = new Set<() => void>();

export function getState(): State {
    return state;
}

export function setState(change: Partial<State>): void {
    if (Object.entries(change).every(([key, value]) => state[key as keyof State] === value)) {
        return;
    }
    state = { ...state, ...change };
    for (const listener of listeners) {
        listener();
    }
}

function subscribe(listener: () => void): () => void {
    listeners.add(listener);
    return () => listeners.delete(listener);
}

/** Renders again when the selected value is another. Select what is in the state; make nothing new. */
export function useStore<Value>(select: (state: State) => Value): Value {
    return useSyncExternalStore(subscribe, () => select(state));
}
