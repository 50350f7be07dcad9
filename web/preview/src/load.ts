import { useEffect, useRef, useState } from 'react';
import { type Drawing, FACINGS } from './drawing.js';
import type { LoadedDrawing } from './facing.js';
import { contains } from './geometry.js';
import type { Pixels } from './pixels.js';
import { frameArea, posedArea, tileArea } from './pose.js';

const LARGEST_SIDE = 4096;

export async function loadPixels(url: string): Promise<Pixels> {
    const image = new Image();
    image.crossOrigin = 'anonymous';
    // `decode()` would wait for the compositor, and so miss a frame.
    await new Promise((resolve, reject) => {
        image.onload = resolve;
        image.onerror = () => reject(new Error('Its image could not be read.'));
        image.src = url;
    });
    const { naturalWidth: width, naturalHeight: height } = image;
    const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
    if (!context) {
        throw new Error('The browser gave no canvas to read its image with.');
    }
    context.drawImage(image, 0, 0);
    return { left: 0, top: 0, width, height, data: context.getImageData(0, 0, width, height).data };
}

function checkFrames(drawing: Drawing, strip: Pixels): void {
    const { width, height, frames } = drawing;
    const tile = tileArea(drawing);
    const isWhole = [width, height, tile.left, tile.top].every(Number.isInteger) && width > 0 && height > 0;
    if (!isWhole || !FACINGS.every((facing) => contains(strip, frames?.[facing] + width - 1, height - 1))) {
        throw new Error('Its frames do not fit its image.');
    }
    const frame = frameArea(drawing);
    if (drawing.rows && !(tile.left >= 0 && tile.left + tile.width <= frame.width)) {
        throw new Error('It moves rows of a tile that is wider than its frame.');
    }
    const sized = posedArea(drawing);
    if (!(Math.max(sized.width, sized.height) <= LARGEST_SIDE)) {
        throw new Error(`At its body size it is more than ${LARGEST_SIDE} pixels across.`);
    }
}

async function decode(drawing: Drawing): Promise<LoadedDrawing> {
    const { image, animation } = drawing;
    const [strip, ownPatches] = await Promise.all([
        loadPixels(image),
        animation?.image ? loadPixels(animation.image).catch(() => null) : null,
    ]);
    checkFrames(drawing, strip);
    return { drawing, strip, patches: animation && !animation.image ? strip : ownPatches };
}

export interface Loading<Value> {
    /** The latest that has loaded. It stays while the next one loads, and if that fails. */
    loaded: Value | null;
    error: Error | null;
}

function useLoading<Key, Value>(key: Key | null | undefined, load: (key: Key) => Promise<Value>) {
    const [state, setState] = useState<Loading<Value>>({ loaded: null, error: null });
    const turns = useRef({ asked: 0, answered: 0 }).current;
    useEffect(() => {
        const turn = ++turns.asked;
        // An answer counts unless a later one has come, so a stream of drawings never starves the view.
        const answer = (change: Partial<Loading<Value>>) => {
            if (turn > turns.answered) {
                turns.answered = turn;
                setState((last) => ({ ...last, ...change }));
            }
        };
        if (key) {
            load(key).then(
                (loaded) => answer({ loaded, error: null }),
                (error: Error) => answer({ error }),
            );
        } else {
            answer({ loaded: null, error: null });
        }
    }, [key, load, turns]);
    return state;
}

/** Shared by every view of a drawing, and dropped with it. */
const decoding = new WeakMap<Drawing, Promise<LoadedDrawing>>();
const decoded = new WeakMap<Drawing, LoadedDrawing>();

export async function loadDrawing(drawing: Drawing): Promise<LoadedDrawing> {
    const loading = decoding.get(drawing) ?? decode(drawing);
    decoding.set(drawing, loading);
    try {
        const loaded = await loading;
        decoded.set(drawing, loaded);
        return loaded;
    } catch (error) {
        decoding.delete(drawing);
        throw error;
    }
}

/** A drawing that some view has shown before is ready on the first render. */
export function useDrawing(drawing: Drawing | null | undefined): Loading<LoadedDrawing> {
    const { loaded, error } = useLoading(drawing, loadDrawing);
    return { loaded: drawing ? (decoded.get(drawing) ?? loaded) : null, error };
}

export interface FloorTile {
    url: string;
    pixels: Pixels;
}

async function loadTile(url: string): Promise<FloorTile> {
    return { url, pixels: await loadPixels(url) };
}

export function useFloorTile(url: string | null | undefined): FloorTile | null {
    return useLoading(url, loadTile).loaded;
}
