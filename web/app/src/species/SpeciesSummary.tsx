import { keysOf } from '../editor/locks.js';
import { change, getState, type Species, tell, useCatalogue, useStore } from '../store/index.js';
import { Button, Field, Swatch } from '../widgets/index.js';

const SKINS = { tone: 'Skin tones', color: 'Any colour', none: 'Its own colours' };

/** A species may start with its own in place of what the player had picked, which they are told. */
async function become({ id, name }: Species): Promise<void> {
    const { removed = [], undo } = await change({ species: id });
    const { slots } = getState().wardrobe.catalogue;
    const names = removed.map((key) => slots.find((slot) => keysOf(slot).includes(key))?.name ?? 'Body');
    if (names.length > 0) {
        const list = [...new Set(names)].join(', ');
        tell('note', `Becoming ${name} has reset some of your choices:`, [list], { name: 'Undo', run: undo });
    }
}

export function SpeciesSummary({ species }: { species: Species }) {
    const isOwn = useStore((state) => state.view.species === species.id);
    return (
        <div className="species-summary">
            <span className="caption">{species.family !== species.name && species.family}</span>
            <h2>{species.name}</h2>
            <p>{species.description}</p>
            <Button
                icon={isOwn ? 'check' : 'helix'}
                tone={isOwn ? undefined : 'primary'}
                aria-disabled={isOwn}
                onClick={() => isOwn || become(species)}
            >
                {isOwn ? 'Your species' : `Become ${species.name}`}
            </Button>
        </div>
    );
}

function Tags({ words }: { words: readonly string[] }) {
    return (
        <ul className="tags">
            {[...new Set(words)].map((word) => (
                <li key={word}>{word}</li>
            ))}
        </ul>
    );
}

export function Anatomy({ species }: { species: Species }) {
    const { slots } = useCatalogue();
    const parts = slots.filter(({ id, kind }) => kind === 'part' && species.typical_slots.includes(id));
    return (
        <div className="anatomy">
            <Field caption="Known for">
                <Tags words={parts.length ? parts.map(({ name }) => name) : ['A plain figure']} />
            </Field>
            <Field caption="Body">
                <Tags words={[SKINS[species.skin], ...species.legs]} />
            </Field>
            {species.presets && (
                <Field caption="Palettes">
                    <ul className="tags palettes">
                        {species.presets.map(({ name, colors }) => (
                            <li key={name}>
                                <Swatch colors={colors} />
                                {name}
                            </li>
                        ))}
                    </ul>
                </Field>
            )}
        </div>
    );
}
