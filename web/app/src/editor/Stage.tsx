import { type MotifName, Preview, PreviewButtons } from '@likeness/preview';
import { change, useDraft, usePreviewProps, useStore } from '../store/index.js';
import { Choices } from '../widgets/index.js';

const OUTFITS = [
    { id: 'job', name: 'Job' },
    { id: 'loadout', name: 'Loadout' },
    { id: 'underwear', name: 'Underwear' },
    { id: 'naked', name: 'Naked' },
];

/** The preview with its keys. */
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
    const saved = useStore<string>((state) => state.view.outfit);
    const [outfit, setOutfit] = useDraft(saved, (id) => change({ preview_pref: id }));
    return (
        <Choices label="Preview mode" options={OUTFITS} value={outfit} onChange={({ id }) => setOutfit(id)} />
    );
}
