// What the browser keeps between visits. One that forbids storage keeps them for this visit only.
import { getState, type State, setState } from './state.js';

const KEY = 'likeness.settings';
const SAVE_SLOT_KEY = 'likeness.slot';

type Settings = Pick<State, 'theme' | 'locked'>;

function stored(): Partial<Settings> {
    try {
        return { ...JSON.parse(localStorage.getItem(KEY) ?? '{}') };
    } catch {
        return {};
    }
}

function read(): void {
    const { theme, locked } = stored();
    setState({ theme: String(theme ?? getState().theme), locked: Array.from(locked ?? [], String) });
}

/** Every tab has the same settings. */
export function loadSettings(): void {
    read();
    window.addEventListener('storage', ({ key }) => key === KEY && read());
}

export function keep(change: Partial<Settings>): void {
    setState(change);
    try {
        localStorage.setItem(KEY, JSON.stringify({ ...stored(), ...change }));
    } catch {}
}

/** Each tab has its own save slot, which outlasts a reload. */
export const ownSaveSlot = {
    read(): number | undefined {
        try {
            return Number(sessionStorage.getItem(SAVE_SLOT_KEY)) || undefined;
        } catch {
            return undefined;
        }
    },
    write(saveSlot: number): void {
        try {
            sessionStorage.setItem(SAVE_SLOT_KEY, `${saveSlot}`);
        } catch {}
    },
};
