// Files that a spriter brings: a DMI to try on, and a game's exported preferences.
import { openTab } from '../shell/address.js';
import { request, tell } from '../store/index.js';
import {
    type DmiFile,
    type IconState,
    setSpriterState,
    spriterStateOf,
    type Trial,
} from './spriter-state.js';

const MEBIBYTE = 1024 * 1024;
const LARGEST_ICON = 16 * MEBIBYTE;
const LARGEST_PREFERENCES = 4 * MEBIBYTE;

/** Windows tools still save text as UTF-16. */
export async function textOf(file: File): Promise<string> {
    const bytes = new Uint8Array(await file.arrayBuffer());
    return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8').decode(bytes);
}

async function post<Value>(url: string, body: BodyInit): Promise<Value> {
    return (await request(url, { method: 'POST', body })).json();
}

function checkSize(file: File, most: number): void {
    if (file.size === 0 || file.size > most) {
        throw new Error(file.size ? `It is past the limit of ${most / MEBIBYTE} MiB.` : 'It is empty.');
    }
}

async function readDmi(chosen: File): Promise<DmiFile> {
    checkSize(chosen, LARGEST_ICON);
    // A copy, since a browser will not read a file again once it has been saved over.
    const bytes = await chosen.arrayBuffer();
    const file = new Blob([bytes], { type: 'image/png' });
    const { width, height, states } = await post<Pick<DmiFile, 'width' | 'height' | 'states'>>(
        '/api/icon',
        file,
    );
    const columns = Math.floor(new DataView(bytes).getUint32(16) / width);
    let images = 0;
    const uses = new Map<string, number>();
    const placed = states.map((state, index) => {
        const path = state.movement ? `${state.name}/movement` : state.name;
        const use = (uses.get(path) ?? 0) + 1;
        uses.set(path, use);
        const firstImage = images;
        images += state.dirs * state.frames;
        return { ...state, id: use > 1 ? `${path}/copy ${use}` : path, index, firstImage };
    });
    return {
        name: chosen.name,
        file,
        url: URL.createObjectURL(file),
        width,
        height,
        columns,
        states: placed,
    };
}

const latestPicks = new Map<string, IconState>();

/** Wears a state in a slot, in place of the last that was tried there. */
export async function tryOn(dmi: DmiFile, state: IconState, slot: string): Promise<void> {
    latestPicks.set(slot, state);
    try {
        const { icon } = await post<{ icon: string }>(`/api/icon?state=${state.index}`, dmi.file);
        if (latestPicks.get(slot) === state) {
            const { trials } = spriterStateOf();
            const color = trials.find((each) => each.slot === slot)?.color;
            const trial: Trial = { slot, icon, state: state.name, color, fileName: dmi.name };
            setSpriterState({
                trials: [...trials.filter((each) => each.slot !== slot), trial],
                only: undefined,
            });
        }
    } catch (error) {
        tell('error', 'That state cannot be tried on.', [(error as Error).message]);
    }
}

export async function openIcon(file: File): Promise<void> {
    try {
        const dmi = await readDmi(file);
        const { dmi: last, trials } = spriterStateOf();
        setSpriterState({ dmi, tool: 'icon' });
        openTab('spriter');
        URL.revokeObjectURL(last?.url ?? '');
        // The same file again is a newer version of it.
        for (const trial of trials.filter(({ fileName }) => fileName === dmi.name)) {
            const state = dmi.states.find(({ name }) => name === trial.state);
            await (state && tryOn(dmi, state, trial.slot));
        }
    } catch (error) {
        tell('error', `${file.name} cannot be opened.`, [(error as Error).message]);
    }
}

export async function openPreferences(file: File): Promise<void> {
    try {
        checkSize(file, LARGEST_PREFERENCES);
        const imported = {
            fileName: file.name,
            characters: await post<[]>('/api/import', await textOf(file)),
        };
        setSpriterState({ imported, tool: 'import' });
        openTab('spriter');
    } catch (error) {
        tell('error', `${file.name} cannot be imported.`, [(error as Error).message]);
    }
}

async function isPreferences(file: File): Promise<boolean> {
    const text = file.size <= LARGEST_PREFERENCES ? await textOf(file).catch(() => '') : '';
    return /"character\d+"\s*:\s*\{/i.test(text);
}

/** False if it is neither kind of file. */
export async function takeFile(file: File): Promise<boolean> {
    const open = /\.(dmi|png)$/i.test(file.name) ? openIcon : (await isPreferences(file)) && openPreferences;
    if (open) {
        await open(file);
    }
    return Boolean(open);
}
