import type { Wardrobe } from './catalogue.js';
import { requestJson } from './http.js';
import { tell } from './messages.js';
import { getState, setState } from './state.js';

const WARDROBE_RETRY_MS = 3000;

export async function loadWardrobe(base: string): Promise<void> {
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
