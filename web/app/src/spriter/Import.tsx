import { Thumb } from '../editor/Thumb.js';
import { act, getState, settled, useStore } from '../store/index.js';
import { Button, Icon } from '../widgets/index.js';
import { DropZone, FileButton } from './FileButton.js';
import { openPreferences } from './files.js';
import { type Imported, setWorkbench, useWorkbench, workbenchOf } from './workbench.js';

const ACCEPT = '.json,application/json';

let keeping = Promise.resolve();

/** In the first empty slot, or with `replaces` in the one in use. */
async function keep({ slot: from, character }: Imported, replaces: boolean): Promise<void> {
    await settled();
    const { slots, slot: inUse } = getState();
    const slot = replaces ? inUse : slots.find(({ empty }) => empty)?.slot;
    const isKept = workbenchOf().crew?.members.find((each) => each.slot === from)?.keptIn;
    if (!slot || isKept || (await act('change_slot', { slot })).refused) {
        return;
    }
    const { refused } = await act('replace_character', { character });
    const { crew } = workbenchOf();
    if (crew && !refused) {
        const members = crew.members.map((each) =>
            each.slot === from
                ? { ...each, keptIn: slot }
                : each.keptIn === slot
                  ? { ...each, keptIn: undefined }
                  : each,
        );
        setWorkbench({ crew: { ...crew, members } });
    }
}

function Member({ member }: { member: Imported }) {
    const { slot, name, character, unmatched, keptIn } = member;
    const isFull = useStore((state) => state.slots.every(({ empty }) => !empty));
    const inUse = useStore((state) => state.slot);
    const title = name || `Character ${slot}`;
    // One at a time, or two would choose the same empty slot.
    const add = () => {
        keeping = keeping.then(() => keep(member, isFull));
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
