// What the Spriter tab holds. It lasts while the page is open, and the server keeps none of it.
import type { Preferences, SaveSlot, State } from '../store/index.js';
import { getState, setState, useStore } from '../store/state.js';

export type Tool = 'layers' | 'icon' | 'lineup' | 'import';

export interface IconState {
    id: string;
    name: string;
    dirs: number;
    frames: number;
    movement: boolean;
    /** Its place in the file, and that of its first image in the DMI. */
    index: number;
    firstImage: number;
}

/** A DMI from the player's disk. */
export interface DmiFile {
    name: string;
    file: Blob;
    url: string;
    width: number;
    height: number;
    columns: number;
    states: IconState[];
}

export interface Trial {
    slot: string;
    /** That one state, inline. */
    icon: string;
    state: string;
    color?: string;
    fileName: string;
}

export interface Imported {
    slot: number;
    name: string | null;
    character: Preferences;
    unmatched: string[];
    /** The save slot that it has been sent to, until the server answers. */
    sentTo?: number;
    /** The save slot that it was put in, as that left it. */
    keptAs?: SaveSlot;
}

export interface SpriterState {
    tool: Tool;
    dmi?: DmiFile;
    /** Where the next state goes. */
    slot?: string;
    trials: readonly Trial[];
    /** Layers, by their keys. */
    hidden: readonly string[];
    only?: string;
    picked?: string;
    lineup: { item?: string; scale: string; isFeminine: boolean };
    imported?: { fileName: string; characters: readonly Imported[] };
}

const EMPTY: SpriterState = {
    tool: 'layers',
    trials: [],
    hidden: [],
    lineup: { scale: '3', isFeminine: false },
};

export function spriterStateOf(state: State = getState()): SpriterState {
    return state.spriter ?? EMPTY;
}

export function useSpriterState<Key extends keyof SpriterState>(key: Key): SpriterState[Key] {
    return useStore((state) => spriterStateOf(state)[key]);
}

export function setSpriterState(change: Partial<SpriterState>): void {
    setState({ spriter: { ...spriterStateOf(), ...change } });
}
