import { useStore } from '../store/index.js';
import { Button } from '../widgets/index.js';
import { isLocked, toggleLock } from './locks.js';

/** With a `name` it shows that; without, it is the lock of the panel that it is in. */
export function LockButton({ keys, name }: { keys: readonly string[]; name?: string }) {
    const isOn = useStore(({ locked }) => isLocked(locked, keys));
    return (
        <Button
            icon={isOn ? 'locked' : 'unlocked'}
            label={name ? undefined : 'Keep when randomising'}
            aria-pressed={isOn}
            onClick={() => toggleLock(keys)}
        >
            {name}
        </Button>
    );
}
