import { loadDrawing } from '@likeness/preview';
import { change } from './edits.js';
import type { Preferences } from './protocol.js';
import { getState, pauseRendering, resumeRendering, subscribe } from './state.js';

/** Less than a frame, so that a slow server does not make the page feel slow. */
const LONGEST_PAUSE_MS = 12;

/**
 * A `change` made by a tile, which shows in the same frame as its drawing if the server is quick. Shown at once, it
 * would use up this frame, and the drawing would have to wait for the next.
 */
export function pick(patch: Preferences): void {
    const { connection, character_preview: before } = getState();
    if (connection === 'open') {
        pauseRendering();
        const listening = new AbortController();
        const finish = () => {
            listening.abort();
            window.clearTimeout(timer);
            unsubscribe();
            resumeRendering();
        };
        const timer = window.setTimeout(finish, LONGEST_PAUSE_MS);
        // The next action must start from what is true, however soon it comes.
        for (const type of ['pointerdown', 'keydown', 'focusin']) {
            document.addEventListener(type, finish, { capture: true, signal: listening.signal });
        }
        const unsubscribe = subscribe(() => {
            const drawing = getState().character_preview;
            if (drawing && drawing !== before) {
                unsubscribe();
                loadDrawing(drawing).then(finish, finish);
            }
        });
    }
    change(patch);
}
