import { type MotifName, Preview, PreviewButtons } from '@likeness/preview';
import { change, usePreviewProps, useStore } from '../store/index.js';
import { Choices, Icon } from '../widgets/index.js';

const OUTFITS = [
    { id: 'job', name: 'Job' },
    { id: 'loadout', name: 'Loadout' },
    { id: 'underwear', name: 'Underwear' },
    { id: 'naked', name: 'Naked' },
];

/** The preview with its buttons. */
export function Stage({ motif }: { motif: MotifName }) {
    const preview = usePreviewProps();
    return (
        <div className="stage">
            <Preview {...preview} motif={motif} />
            <PreviewButtons {...preview} />
        </div>
    );
}

export function OutfitChoices({ label = 'Preview mode' }: { label?: string }) {
    const outfit = useStore((state) => state.view.outfit);
    return (
        <Choices
            label={label}
            options={OUTFITS}
            value={outfit}
            onChange={({ id }) => change({ preview_pref: id })}
        />
    );
}

/** What the preview lacks, such as a state that is misspelt in a game's code. It is one line until it is opened. */
export function DrawingWarnings() {
    const warnings = useStore((state) => state.preview_warnings);
    const [first, ...rest] = new Set(warnings);
    return (
        first && (
            <div className="warning drawing-warnings" role="status">
                <Icon name="warning" />
                <details>
                    <summary>
                        Preview{rest.length > 0 && ` (${rest.length + 1} warnings)`}: {first}
                    </summary>
                    {rest.map((warning) => (
                        <p key={warning}>{warning}</p>
                    ))}
                </details>
            </div>
        )
    );
}
