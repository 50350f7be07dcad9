import { LockButton } from '../editor/LockButton.js';
import { keysToKeep, locksOf } from '../editor/locks.js';
import { act, getState, newSeed, useCatalogue, useStore } from '../store/index.js';
import { Button, Field, Popover } from '../widgets/index.js';

export function Randomise() {
    const catalogue = useCatalogue();
    const hasLocks = useStore(({ locked }) => locked.length > 0);
    return (
        <div className="button-group">
            <Button
                icon="dice"
                aria-label="Randomise"
                data-tip="A random character, but for what is locked"
                onClick={() => act('shuffle', { locked: keysToKeep(getState().locked), seed: newSeed() })}
            >
                Randomise
            </Button>
            <Popover
                label="Locks"
                opener={(opens) => (
                    <Button
                        icon={hasLocks ? 'locked' : 'unlocked'}
                        label="Locks"
                        data-lit={hasLocks}
                        {...opens}
                    />
                )}
            >
                {() => (
                    <Field caption="Keep when randomising">
                        <div className="button-grid">
                            {locksOf(catalogue).map(([name, keys]) => (
                                <LockButton key={name} name={name} keys={keys} />
                            ))}
                        </div>
                    </Field>
                )}
            </Popover>
        </div>
    );
}
