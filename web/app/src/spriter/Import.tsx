import { Thumb } from '../editor/Thumb.js';
import { act, getState, type State, useStore } from '../store/index.js';
import { Button, Icon } from '../widgets/index.js';
import { DropZone, FileButton } from './FileButton.js';
import { openPreferences } from './files.js';
import { type Imported, setWorkbench, useWorkbench, workbenchOf } from './workbench.js';

const ACCEPT = '.json,application/json';

/** The slot that the character is on its way to, or is still in. */
function slotOf({ sentTo, keptAs }: Imported, { slots }: State): number | undefined {
    const now = keptAs && slots[keptAs.slot - 1];
    // Redo brings it back with another id, but as it was.
    const isThere = now && !now.empty && (now.id === keptAs.id || now.revision === keptAs.revision);
    return sentTo ?? (isThere ? now.slot : undefined);
}

function freeSlot(state: State): number | undefined {
    const isTaken = (slot: number) => workbenchOf(state).crew?.members.some(({ sentTo }) => sentTo === slot);
    return state.slots.find(({ slot, empty }) => empty && !isTaken(slot))?.slot;
}

function note({ character }: Imported, facts: Partial<Imported>): void {
    const { crew } = workbenchOf();
    if (crew) {
        const members = crew.members.map((each) =>
            each.character === character ? { ...each, ...facts } : each,
        );
        setWorkbench({ crew: { ...crew, members } });
    }
}

async function keep(member: Imported, slot: number): Promise<void> {
    note(member, { sentTo: slot });
    const { character_id } = await act('replace_character', { character: member.character }, { slot });
    note(member, { sentTo: undefined, keptAs: getState().slots.find(({ id }) => id && id === character_id) });
}

function Member({ member }: { member: Imported }) {
    const { slot, name, character, unmatched, sentTo } = member;
    const keptIn = useStore((state) => slotOf(member, state));
    const free = useStore(freeSlot);
    const inUse = useStore((state) => state.slot);
    const title = name || `Character ${slot}`;
    const offer = free ? 'Add to my slots' : `Replace slot ${inUse}`;
    return (
        <li className="arrival" aria-label={title}>
            <div className="tile">
                <div className="tile-picture">
                    <Thumb sitter={() => character} />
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
                onClick={() => keptIn || keep(member, free ?? inUse)}
            >
                {keptIn ? `${sentTo ? 'Going to' : 'In'} slot ${keptIn}` : offer}
            </Button>
        </li>
    );
}

export function Import() {
    const crew = useWorkbench('crew');
    const chooser = (
        <FileButton accept={ACCEPT} tone={crew ? undefined : 'primary'} onFile={openPreferences}>
            Choose preferences
        </FileButton>
    );
    if (!crew) {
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
                    {crew.fileName}: {crew.members.length}{' '}
                    {crew.members.length === 1 ? 'character' : 'characters'}
                </p>
                {chooser}
            </div>
            <ul className="arrivals" aria-label="Imported characters">
                {crew.members.map((member) => (
                    <Member key={member.slot} member={member} />
                ))}
            </ul>
        </>
    );
}
