// Thumbnails are the player's own character, drawn by the server with one thing changed.
import type { Drawing } from '@likeness/preview';
import { useEffect, useState } from 'react';
import { getState, type Preferences, request, type State, useStore } from '../store/index.js';

/** Fewer than a browser's six connections, so that a fast scroll leaves one for other things. */
const MOST_AT_ONCE = 4;
const MOST_KEPT = 600;
/** A thumbnail that has a picture waits for a drag to rest before it asks for another. */
const REDRAW_MS = 150;

/** The same for the same character, whatever the order of its keys. */
function keyOf(base: string, character: Preferences): string {
    const sorted = Object.entries(character).sort(([a], [b]) => (a < b ? -1 : 1));
    return `${base} ${JSON.stringify(Object.fromEntries(sorted))}`;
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

/** Resolves to nothing if it is no longer wanted when its turn comes. */
export function sketch(character: Preferences, isWanted: () => boolean): Promise<Drawing | undefined> {
    return sketchByKey(keyOf(getState().wardrobe.base, character), isWanted);
}

async function draw(key: string): Promise<Drawing> {
    const post = { method: 'POST', body: key.slice(key.indexOf(' ') + 1) };
    const drawing = kept.get(key) ?? {
        ...(await (await request('/api/character/preview', post)).json()),
        animation: null,
    };
    kept.delete(key);
    kept.set(key, drawing);
    if (kept.size > MOST_KEPT) {
        kept.delete(kept.keys().next().value as string);
    }
    return drawing;
}

function sketchByKey(key: string, isWanted: () => boolean): Promise<Drawing | undefined> {
    return new Promise((resolve, reject) => {
        waiting.push(async () => (isWanted() ? draw(key).then(resolve, reject) : resolve(undefined)));
        if (underWay < MOST_AT_ONCE) {
            work();
        }
    });
}

export type Sitter = (state: State) => Preferences;

/** The last drawing stays until the next comes. Null if it could not be drawn. */
export function useSketch(sitter: Sitter): Drawing | null | undefined {
    const key = useStore((state) => keyOf(state.wardrobe.base, sitter(state)));
    const isOnline = useStore((state) => state.link === 'open');
    const [last, setLast] = useState<{ key: string; drawing: Drawing }>();
    const [failed, setFailed] = useState<string>();
    const ready = kept.get(key);
    if (ready && last?.key !== key) {
        setLast({ key, drawing: ready });
    }
    const isDone = last?.key === key;
    const isSameSitter = last?.key.endsWith(key.slice(key.indexOf(' ')));
    const delay = last && !isSameSitter ? REDRAW_MS : 0;
    useEffect(() => {
        if (isDone || !isOnline) {
            return undefined;
        }
        let isWanted = true;
        const attempt = () =>
            sketchByKey(key, () => isWanted).then(
                (drawing) => isWanted && drawing && setLast({ key, drawing }),
                () => isWanted && setFailed(key),
            );
        const timer = window.setTimeout(attempt, delay);
        return () => {
            isWanted = false;
            window.clearTimeout(timer);
        };
    }, [key, isDone, isOnline, delay]);
    return failed === key && !isDone ? null : last?.drawing;
}
