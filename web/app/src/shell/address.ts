// The page's address says which tab is open, and may bring a shared character.
import { setState } from '../store/state.js';

export function readQuery(key: string): string | null {
    return new URLSearchParams(location.search).get(key);
}

export function writeQuery(key: string, value: string | null): void {
    const url = new URL(location.href);
    if (value === null) {
        url.searchParams.delete(key);
    } else {
        url.searchParams.set(key, value);
    }
    history.replaceState(null, '', url);
}

export function openTab(id: string): void {
    setState({ tab: id });
    writeQuery('tab', id);
}
