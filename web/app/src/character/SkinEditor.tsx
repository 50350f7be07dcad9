import { useMemo } from 'react';
import { ColorBar } from '../editor/ColorBar.js';
import { bodyPaint } from '../editor/entry-lists.js';
import { LockButton } from '../editor/LockButton.js';
import { SKIN_KEYS } from '../editor/locks.js';
import { type Paint, storedAt } from '../editor/paints.js';
import { plainCharacterOf } from '../editor/plain-character.js';
import { Thumb } from '../editor/Thumb.js';
import {
    type CharacterView,
    type Preferences,
    pick,
    type Species,
    useCatalogue,
    useStore,
} from '../store/index.js';
import { Panel, ThumbGrid } from '../widgets/index.js';

interface Skin {
    id: string;
    name: string;
    patch: Preferences;
    isWorn(view: CharacterView): boolean;
}

export function SkinEditor({ species }: { species: Species | undefined }) {
    const catalogue = useCatalogue();
    const view = useStore((state) => state.view);
    const confirmed = useStore((state) => state.confirmed);
    const hasTone = species?.skin === 'tone';
    const groups = useMemo(() => {
        const tones = catalogue.skin_tones.map(
            ({ id, name }): Skin => ({
                id,
                name,
                patch: { skin_tone: id },
                isWorn: (now) => now.skin_tone === id,
            }),
        );
        const palettes = (species?.presets ?? []).map(
            ({ name, colors }): Skin => ({
                id: name,
                name,
                patch: { mutant_colors_color: colors },
                isWorn: (now) => now.mutant_colors.join() === colors.join(),
            }),
        );
        return [{ items: hasTone ? tones : palettes }];
    }, [catalogue, species, hasTone]);
    const paint: Paint = {
        id: 'skin',
        colors: view.mutant_colors,
        names: hasTone ? ['Parts', 'Secondary', 'Tertiary'] : ['Skin', 'Secondary', 'Tertiary'],
        presets: hasTone ? species?.presets : undefined,
        own: view.own_mutant_colors,
        patch: storedAt('mutant_colors_color'),
    };
    return (
        <Panel title="Skin" className="editor" tools={<LockButton keys={SKIN_KEYS} />}>
            <ThumbGrid
                label={hasTone ? 'Skin tone' : 'Palette'}
                groups={groups}
                isSelected={(skin) => skin.isWorn(view)}
                isPending={(skin) => skin.isWorn(view) && !skin.isWorn(confirmed)}
                onPick={({ patch }) => pick(patch)}
                thumb={({ patch }) => (
                    <Thumb
                        thumbCharacter={(state) => ({
                            ...plainCharacterOf(state),
                            ...patch,
                            preview_pref: 'underwear',
                        })}
                    />
                )}
                empty="This species has no palettes. Mix its colours below."
            />
            <ColorBar paint={bodyPaint(catalogue, view) ?? paint} idle="This body cannot be recoloured." />
        </Panel>
    );
}
