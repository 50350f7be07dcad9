// Thumbnails are the player's own character, drawn by the server with one thing changed.
import type { Drawing } from '@likeness/preview';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { getState, type Preferences, request, type State, subscribe } from '../store/index.js';

/** Fewer than a browser's six connections, so that a fast scroll leaves one for other things. */
const MOST_AT_ONCE = 4;
const MOST_KEPT = 600;
/** A thumbnail that has a picture lets the preview go first, and a drag come to rest. */
const REDRAW_MS = 100;

/** The same for the same character, whatever the order of its keys. */
function keyOf(character: Preferences, entry?: string): string {
    const sorted = Object.entries(character).sort(([a], [b]) => (a < b ? -1 : 1));
    // Partial, so that a file that is half saved costs only its own entries their thumbnails.
    const body = { character: Object.fromEntries(sorted), partial: true, id: entry };
    return `${getState().constants.base} ${JSON.stringify(body)}`;
}

const kept = new Map<string, Drawing>();
const waiting: (() => Promise<void>)[] = [];
let underWay = 0;

async function work(): Promise<void> {
    underWay++;
    for (let job = waiting.shift(); job; job = waiting.shift()) {
        await job();
    }
    underWay--;
}

async function draw(key: string): Promise<Drawing> {
    const post = { method: 'POST', body: key.slice(key.indexOf(' ') + 1) };
    const drawing = kept.get(key) ?? {
        ...(await (await request('/api/fitting/preview', post)).json()),
        animation: null,
    };
    kept.delete(key);
    kept.set(key, drawing);
    if (kept.size > MOST_KEPT) {
        kept.delete(kept.keys().next().value as string);
    }
    return drawing;
}

/** Resolves to nothing if it is no longer wanted when its turn comes. */
export function drawThumbnail(
    character: Preferences,
    isWanted: () => boolean,
    entry?: string,
): Promise<Drawing | undefined> {
    const key = keyOf(character, entry);
    return new Promise((resolve, reject) => {
        waiting.push(async () => (isWanted() ? draw(key).then(resolve, reject) : resolve(undefined)));
        if (underWay < MOST_AT_ONCE) {
            work();
        }
    });
}

/** The character to draw. For one thumbnail, it may depend only on the player's character and the wardrobe. */
export type ThumbCharacter = (state: State) => Preferences;

/** When any of these is another, a thumbnail may be out of date. */
const cuesOf = ({ character, slot, constants, connection }: State) => [
    character,
    slot,
    constants.base,
    connection === 'open',
];

/** The last drawing stays until the next comes. Null if it could not be drawn. */
export function useThumbnail(thumbCharacter: ThumbCharacter, entry?: string): Drawing | null | undefined {
    const known = () => kept.get(keyOf(thumbCharacter(getState()), entry));
    const subjectOf = () => `${getState().slot} ${entry}`;
    const [drawing, setDrawing] = useState<Drawing | null | undefined>(known);
    const drawnSubject = useRef(subjectOf());
    const redraw = useEffectEvent(async (isWanted: () => boolean) => {
        const subject = subjectOf();
        // With the connection down, an old picture may stay, but not one of another character or entry.
        const next =
            getState().connection === 'open'
                ? await drawThumbnail(thumbCharacter(getState()), isWanted, entry).catch(() => null)
                : (known() ?? (drawnSubject.current === subject ? drawing : null));
        if (isWanted()) {
            drawnSubject.current = subject;
            setDrawing(next);
        }
    });
    const delay = useEffectEvent(() => (drawing ? REDRAW_MS : 0));
    // It listens to the store itself, since `useStore` would render every thumbnail at every edit.
    // biome-ignore lint/correctness/useExhaustiveDependencies: another entry is a cue too
    useEffect(() => {
        let cues: unknown[] = [];
        let timer = 0;
        const check = () => {
            const latest = cuesOf(getState());
            if (latest.some((cue, i) => cue !== cues[i])) {
                cues = latest;
                window.clearTimeout(timer);
                timer = window.setTimeout(() => redraw(() => cues === latest), delay());
            }
        };
        const unsubscribe = subscribe(check);
        check();
        return () => {
            cues = [];
            window.clearTimeout(timer);
            unsubscribe();
        };
    }, [entry]);
    return drawing;
}
