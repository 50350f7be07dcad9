import { change, type Slot, useStore } from '../store/index.js';
import { Button } from '../widgets/index.js';

/** Offers another preview mode when this one does not show what is being chosen. */
export function HiddenHint({ slot }: { slot: Slot }) {
    const mode = useStore(({ view }) => view.slots[slot.id]?.shown_by);
    const outfit = useStore(({ view }) => view.outfit);
    return (
        mode &&
        mode !== outfit && (
            <Button
                icon="eye"
                label="Change the preview mode to show it"
                onClick={() => change({ preview_pref: mode })}
            >
                Show
            </Button>
        )
    );
}
