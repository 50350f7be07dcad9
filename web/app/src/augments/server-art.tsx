// What the rooms get from the server: the sheets, and a scan of each drawing.
import { loadPixels } from '@likeness/preview';
import { useEffect, useMemo, useReducer, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { ask, getState, type State, tell, useStore } from '../store/index.js';
import type { Scan } from './art/backdrops.js';
import type { LimbSources } from './art/limbs.js';
import { loadSheet, type Sheet } from './art/sheet.js';

const INTENT_MS = 100;
const MOST_SHEETS = 32;

const sheets = new Map<string, { loading: Promise<void>; sheet: Sheet | null }>();

function fetchSheet(png: string, json: string) {
    const entry = sheets.get(png) ?? {
        sheet: null as Sheet | null,
        loading: loadSheet(png, json).then(
            (sheet) => {
                entry.sheet = sheet;
            },
            (error: Error) => {
                sheets.delete(png);
                tell('note', 'Some pictures of the Augments+ room have not loaded.', [error.message]);
            },
        ),
    };
    sheets.delete(png);
    sheets.set(png, entry);
    if (sheets.size > MOST_SHEETS) {
        sheets.delete(sheets.keys().next().value as string);
    }
    return entry;
}

/** Null until it has loaded. It is fetched once, or again after a failure when it is next shown. */
function useSheet(png: string | undefined, json: string | undefined): Sheet | null {
    const connection = useStore((state) => state.connection);
    const [, refresh] = useReducer((count: number) => count + 1, 0);
    useEffect(() => {
        if (png && json && connection === 'open') {
            fetchSheet(png, json).loading.then(refresh);
        }
    }, [png, json, connection]);
    return sheets.get(png ?? '')?.sheet ?? null;
}

function useLimbSheets() {
    const base = useStore((state) => state.wardrobe?.base);
    const brands = useStore((state) => state.augment_brand_sprites);
    return {
        paint: useSheet(base && `${base}/paint.png`, base && `${base}/paint.json`),
        brands: useSheet(brands?.png, brands?.index),
    };
}

export function useMarkingSheet(zone: string, isNeeded: boolean): Sheet | null {
    const base = useStore((state) => state.wardrobe.base);
    const body = useStore((state) => state.markings_body);
    const address = (type: string) => `${base}/markings/${zone}.${type}?body=${encodeURIComponent(body)}`;
    return useSheet(isNeeded ? address('png') : undefined, address('json'));
}

export function useLimbSources(): LimbSources {
    const { paint, brands } = useLimbSheets();
    // As text, since most changes make a new view and leave these as they were.
    const body = useStore(({ view }) => JSON.stringify([view.body_colors, view.traits]));
    const allowsGlow = useStore((state) => state.view.emissives);
    return useMemo(() => {
        const [bodyColors, traits] = JSON.parse(body);
        return { paint, brands, bodyColors, traits, allowsGlow };
    }, [paint, brands, body, allowsGlow]);
}

/** Under clothes, this can change while the drawing stays the same. */
function bodyOf({ confirmed }: State): string {
    const { species, traits, body_colors, augments, implants, markings } = confirmed;
    const markingIds = Object.values(markings).map((worn) => worn.map(({ id }) => id));
    return JSON.stringify([species, traits, body_colors, augments, implants, markingIds]);
}

let scannedBody: string | undefined;

/** The last one stays until the next has come. Null for a body that is one whole image. */
export function useScan(): (Scan & { drawing: number }) | null {
    const id = useStore((state) => state.character_preview?.id);
    const connection = useStore((state) => state.connection);
    const body = useStore(bodyOf);
    useEffect(() => {
        const { markings_room_regions_for: answered, markings_room_regions: held } = getState();
        if (id !== undefined && (id !== answered || body !== scannedBody) && connection === 'open') {
            ask('markings_room_regions', { id, have: held?.key, backdrops: true });
        }
        scannedBody = connection === 'open' ? body : undefined;
    }, [id, body, connection]);

    const drawing = useStore((state) => state.markings_room_regions_for);
    const map = useStore((state) => state.markings_room_regions);
    const reply = useStore((state) => state.markings_room_backdrops);
    const [scan, setScan] = useState<(Scan & { drawing: number }) | null>(null);
    useEffect(() => {
        let isCurrent = true;
        if (drawing !== undefined && map && reply) {
            loadPixels(reply.image).then(
                (backdrops) => isCurrent && setScan({ drawing, map, backdrops, height: reply.height }),
            );
        }
        return () => {
            isCurrent = false;
        };
    }, [drawing, map, reply]);
    // With the connection down no scan will come, and the last may be of another character.
    const isStale = connection !== 'open' && scan?.drawing !== id;
    return useStore((state) => state.view.body.id) || isStale ? null : scan;
}

let brandsAskedOf: string | undefined;

export function askForBrands(): void {
    const { connection, wardrobe } = getState();
    if (connection === 'open' && wardrobe && brandsAskedOf !== wardrobe.base) {
        brandsAskedOf = wardrobe.base;
        ask('augment_brand_sprites');
    }
}

/** A rest on the window's Augments+ tab, or on the room's own Augments tab, says that the brands will be needed. */
function watchForIntent(): () => void {
    const listening = new AbortController();
    const options = { signal: listening.signal, passive: true };
    for (const [arrival, departure] of [
        ['pointerenter', 'pointerleave'],
        ['focus', 'blur'],
    ] as const) {
        const rest = ({ target }: Event) => {
            if (
                target instanceof Element &&
                target.role === 'tab' &&
                target.textContent.startsWith('Augments')
            ) {
                const timer = window.setTimeout(askForBrands, INTENT_MS);
                target.addEventListener(departure, () => window.clearTimeout(timer), {
                    ...options,
                    once: true,
                });
            }
        };
        document.addEventListener(arrival, rest, { ...options, capture: true });
    }
    return () => listening.abort();
}

function Prefetcher() {
    useLimbSheets();
    useEffect(watchForIntent, []);
    const connection = useStore((state) => state.connection);
    useEffect(() => {
        // The answer may have been lost with the connection.
        if (connection === 'lost' && !getState().augment_brand_sprites?.png.startsWith(`${brandsAskedOf}/`)) {
            brandsAskedOf = undefined;
        }
    }, [connection]);
    return null;
}

/** Fetches the sheets ahead, whichever tab is open. It shows nothing, so it has a root of its own. */
export function startPrefetching(): void {
    createRoot(document.createElement('div')).render(<Prefetcher />);
}
