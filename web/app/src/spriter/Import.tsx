import { Thumb } from '../editor/Thumb.js';
import { act, getState, type State, useStore } from '../store/index.js';
import { Button, Icon } from '../widgets/index.js';
import { DropZone, FileButton } from './FileButton.js';
import { openPreferences } from './files.js';
import { type Imported, setSpriterState, spriterStateOf, useSpriterState } from './spriter-state.js';

const ACCEPT = '.json,application/json';

/** The save slot that the character is on its way to, or is still in. */
function saveSlotOf({ sentTo, keptAs }: Imported, { slots }: State): number | undefined {
    const now = keptAs && slots[keptAs.slot - 1];
    // Redo brings it back with another id, but as it was.
    const isThere = now && !now.empty && (now.id === keptAs.id || now.revision === keptAs.revision);
    return sentTo ?? (isThere ? now.slot : undefined);
}

function freeSaveSlot(state: State): number | undefined {
    const isTaken = (slot: number) =>
        spriterStateOf(state).imported?.characters.some(({ sentTo }) => sentTo === slot);
    return state.slots.find(({ slot, empty }) => empty && !isTaken(slot))?.slot;
}

function note({ character }: Imported, facts: Partial<Imported>): void {
    const { imported } = spriterStateOf();
    if (imported) {
        const characters = imported.characters.map((each) =>
            each.character === character ? { ...each, ...facts } : each,
        );
        setSpriterState({ imported: { ...imported, characters } });
    }
}

async function keep(row: Imported, saveSlot: number): Promise<void> {
    note(row, { sentTo: saveSlot });
    const { character_id } = await act('replace_character', { character: row.character }, { saveSlot });
    note(row, { sentTo: undefined, keptAs: getState().slots.find(({ id }) => id && id === character_id) });
}

function ImportRow({ row }: { row: Imported }) {
    const { slot, name, character, unmatched, sentTo } = row;
    const keptIn = useStore((state) => saveSlotOf(row, state));
    const free = useStore(freeSaveSlot);
    const inUse = useStore((state) => state.slot);
    const title = name || `Character ${slot}`;
    const offer = free ? 'Add to my save slots' : `Replace slot ${inUse}`;
    return (
        <li className="arrival" aria-label={title}>
            <div className="tile">
                <div className="tile-picture">
                    <Thumb thumbCharacter={() => character} />
                </div>
            </div>
            <div className="arrival-text">
                <h3>{title}</h3>
                <p className="caption" data-matched={unmatched.length === 0}>
                    <Icon name={unmatched.length ? 'warning' : 'check'} />
                    {unmatched.length ? `${unmatched.length} with no match` : 'Everything matches'}
                </p>
                <ul>
                    {[...new Set(unmatched)].map((note) => (
                        <li key={note}>{note}</li>
                    ))}
                </ul>
            </div>
            <Button
                icon={keptIn ? 'check' : 'plus'}
                aria-disabled={Boolean(keptIn)}
                onClick={() => keptIn || keep(row, free ?? inUse)}
            >
                {keptIn ? `${sentTo ? 'Going to' : 'In'} slot ${keptIn}` : offer}
            </Button>
        </li>
    );
}

export function Import() {
    const imported = useSpriterState('imported');
    const chooser = (
        <FileButton accept={ACCEPT} tone={imported ? undefined : 'primary'} onFile={openPreferences}>
            Choose preferences
        </FileButton>
    );
    if (!imported) {
        return (
            <DropZone icon="badge" title="Bring characters from the game">
                <p>
                    Drop the file that the game's Export Preferences saves. Whatever has no match here is
                    listed.
                </p>
                {chooser}
            </DropZone>
        );
    }
    return (
        <>
            <div className="tool-line">
                <p className="tool-file">
                    {imported.fileName}: {imported.characters.length}{' '}
                    {imported.characters.length === 1 ? 'character' : 'characters'}
                </p>
                {chooser}
            </div>
            <ul className="arrivals" aria-label="Imported characters">
                {imported.characters.map((row) => (
                    <ImportRow key={row.slot} row={row} />
                ))}
            </ul>
        </>
    );
}
