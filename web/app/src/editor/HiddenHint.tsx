import { type CharacterView, change, type Slot, useStore } from '../store/index.js';
import { Button } from '../widgets/index.js';

/** The preview mode that would show a slot's choice, if this one hides it. */
function modeThatShows({ id, kind }: Slot, { slots, outfit, body }: CharacterView): string | undefined {
    const isDressed = outfit === 'job' || outfit === 'loadout';
    if (kind === 'clothing' || kind === 'held') {
        return isDressed && !body.id ? undefined : body.id ? 'loadout' : 'job';
    }
    const isHidden = kind === 'underwear' || slots[id]?.shown !== slots[id]?.id;
    return isHidden && outfit !== 'underwear' && (isDressed || kind === 'underwear')
        ? 'underwear'
        : undefined;
}

/** Offers another preview mode when this one does not show what is being chosen. */
export function HiddenHint({ slot }: { slot: Slot }) {
    const mode = useStore(({ view }) => modeThatShows(slot, view));
    return (
        mode && (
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
