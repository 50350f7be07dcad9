import { type MotifName, Preview, PreviewButtons } from '@likeness/preview';
import { change, usePreviewProps, useStore } from '../store/index.js';
import { Choices, Warnings } from '../widgets/index.js';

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

export function OutfitChoices() {
    const outfit = useStore((state) => state.view.outfit);
    return (
        <Choices
            label="Preview mode"
            options={OUTFITS}
            value={outfit}
            onChange={({ id }) => change({ preview_pref: id })}
        />
    );
}

/** What the preview lacks, such as a state that is misspelt in a game's code. */
export function DrawingWarnings() {
    const warnings = useStore((state) => state.preview_warnings);
    return <Warnings messages={warnings?.map((warning) => `Preview: ${warning}`) ?? []} />;
}
