import { Portrait } from '../character/Portrait.js';
import { useCatalogue } from '../store/index.js';
import { Details } from './Details.js';
import { Quirks } from './Quirks.js';

/** A game's quirks, and its own preferences. */
export function TraitsTab() {
    const { quirks, preferences } = useCatalogue();
    return (
        <div className="traits-tab staged">
            <Portrait />
            {quirks.length > 0 && <Quirks />}
            {preferences.length > 0 && <Details />}
        </div>
    );
}
