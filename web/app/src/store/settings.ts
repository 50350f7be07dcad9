// What the browser keeps between visits. One that forbids storage keeps them for this visit only.
import { getState, type State, setState } from './state.js';

const KEY = 'likeness.settings';

type Settings = Pick<State, 'theme' | 'locked'>;

export function loadSettings(): void {
    try {
        const { theme, locked } = JSON.parse(localStorage.getItem(KEY) ?? '{}');
        setState({ theme: String(theme ?? getState().theme), locked: Array.from(locked ?? [], String) });
    } catch {}
}

export function keep(change: Partial<Settings>): void {
    setState(change);
    const { theme, locked } = getState();
    try {
        localStorage.setItem(KEY, JSON.stringify({ theme, locked }));
    } catch {}
}
