// Characters going out of the page and coming into it.
import { takeFile, textOf } from '../spriter/files.js';
import { act, getState, type Outcome, request, settled, tell } from '../store/index.js';
import { subscribe } from '../store/state.js';
import { readQuery, writeQuery } from './address.js';

/** Far more than a character needs, and less than the socket takes. */
const LARGEST_FILE = 256 * 1024;
const DOWNLOAD_GRACE_MS = 60_000;
const LONGEST_EXPORT_MS = 30_000;
const ENDINGS: Record<string, string> = { apng: 'png', game: 'preferences.json' };

/** Whether every edit has been run. It gives up with the connection, since a download that starts later is a surprise. */
function isUpToDate(): Promise<boolean> {
    return new Promise((resolve) => {
        const giveUpIfLost = () => getState().connection !== 'open' && finish(false);
        const stop = subscribe(giveUpIfLost);
        const finish = (isDone: boolean) => {
            stop();
            resolve(isDone);
        };
        if (getState().connection === 'open') {
            settled().then(() => finish(true));
        }
        giveUpIfLost();
    });
}

export async function download(format: string, options: Record<string, string>): Promise<void> {
    const { slot, slots } = getState();
    const name = slots[slot - 1]?.name?.trim() || 'character';
    try {
        if (!(await isUpToDate())) {
            throw new Error('The server cannot be reached. Try again once the page has reconnected.');
        }
        const response = await request(
            `/api/export?${new URLSearchParams({ ...options, format, slot: `${slot}` })}`,
            {
                signal: AbortSignal.timeout(LONGEST_EXPORT_MS),
            },
        );
        const link = document.createElement('a');
        link.href = URL.createObjectURL(await response.blob());
        link.download = `${name}.${ENDINGS[format] ?? format}`;
        link.click();
        window.setTimeout(URL.revokeObjectURL, DOWNLOAD_GRACE_MS, link.href);
        const warnings: string[] = JSON.parse(response.headers.get('Likeness-Warnings') ?? '[]');
        if (warnings.length > 0) {
            const asApng = { name: 'Save APNG', run: () => download('apng', options) };
            const isCured = format === 'gif' && warnings.some((warning) => warning.includes('APNG'));
            tell('note', `${link.download} is saved, but:`, warnings, isCured ? asApng : undefined);
        }
    } catch (error) {
        tell('error', 'The character could not be exported.', [(error as Error).message]);
    }
}

function report(done: string, { refused, warnings }: Outcome): void {
    if (!refused) {
        tell(
            'note',
            warnings?.messages.length ? `${done} Some of it does not show here:` : done,
            warnings?.messages,
        );
    }
}

export async function importFile(file: File | undefined): Promise<void> {
    // Until the wardrobe is here, no character is on screen to be replaced.
    if (!file || !getState().wardrobe || (await takeFile(file))) {
        return;
    }
    const text = file.size <= LARGEST_FILE ? await textOf(file).catch(() => '') : '';
    if (text.trimStart().startsWith('{')) {
        report(`Imported ${file.name}.`, await act('replace_character', { character: text }));
    } else {
        const cause =
            file.size > LARGEST_FILE ? `It is over ${LARGEST_FILE / 1024} KiB.` : 'It is not a JSON object.';
        tell('error', `${file.name} is not a character.`, [
            `${cause} Choose a file that was exported as JSON.`,
        ]);
    }
}

/** Imports a file that is dropped anywhere, and opens the character that the address brings. */
export async function acceptCharacters(): Promise<void> {
    const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes('Files');
    document.addEventListener('dragover', (event) => hasFiles(event) && event.preventDefault());
    document.addEventListener('drop', (event) => {
        if (hasFiles(event)) {
            event.preventDefault();
            importFile(event.dataTransfer?.files[0]);
        }
    });
    const token = readQuery('share');
    if (token) {
        const outcome = await act('open_share', { token });
        if (!outcome.refused) {
            writeQuery('share', null);
        }
        report(`Slot ${getState().slot} now has your own copy of the shared character.`, outcome);
    }
}
