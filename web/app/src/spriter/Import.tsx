import { Thumb } from '../editor/Thumb.js';
import { act, getState, type State, settled, useStore } from '../store/index.js';
import { Button, Icon } from '../widgets/index.js';
import { DropZone, FileButton } from './FileButton.js';
import { openPreferences } from './files.js';
import { type Imported, setWorkbench, useWorkbench, workbenchOf } from './workbench.js';

const ACCEPT = '.json,application/json';

/** The slot that still holds the character that this row put there. */
function slotOf({ keptAs }: Imported, { slots }: State): number | undefined {
    return slots.find(({ id, empty }) => keptAs && id === keptAs && !empty)?.slot;
}

let keeping = Promise.resolve();

/** In the first empty slot, or else in the one that `replaced` names. */
async function keep(from: number, replaced: number | undefined): Promise<void> {
    await settled();
    const member = workbenchOf().crew?.members.find(({ slot }) => slot === from);
    const slot = replaced ?? getState().slots.find(({ empty }) => empty)?.slot;
    if (!member || !slot || slotOf(member, getState())) {
        return;
    }
    const { character_id } = await act('replace_character', { character: member.character }, { slot });
    const { crew } = workbenchOf();
    if (crew) {
        const members = crew.members.map((each) =>
            each === member ? { ...each, keptAs: character_id } : each,
        );
        setWorkbench({ crew: { ...crew, members } });
    }
}

function Member({ member }: { member: Imported }) {
    const { slot, name, character, unmatched } = member;
    const keptIn = useStore((state) => slotOf(member, state));
    const isFull = useStore((state) => state.slots.every(({ empty }) => !empty));
    const inUse = useStore((state) => state.slot);
    const title = name || `Character ${slot}`;
    // One at a time, or two would choose the same empty slot.
    const add = () => {
        keeping = keeping.then(() => keep(slot, isFull ? inUse : undefined));
    };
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
            <Button icon={keptIn ? 'check' : 'plus'} aria-disabled={Boolean(keptIn)} onClick={add}>
                {keptIn ? `In slot ${keptIn}` : isFull ? `Replace slot ${inUse}` : 'Add to my slots'}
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
