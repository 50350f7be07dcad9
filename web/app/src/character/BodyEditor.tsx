import { LockButton } from '../editor/LockButton.js';
import { BODY_KEYS } from '../editor/locks.js';
import { change, type Species, useDraft, useStore } from '../store/index.js';
import { Choices, Field, Panel, Slider, Switch } from '../widgets/index.js';
import { Lineup } from './Lineup.js';

interface TraitProps {
    caption: string;
    preference: string;
    /** From each name to its value. The first is the default. */
    options: Record<string, string | boolean>;
    /** The value, if the character's save does not say. */
    value?: boolean;
}

function Trait({ caption, preference, options, value }: TraitProps) {
    const saved = useStore(({ character }) => character[preference] ?? value);
    const names = Object.keys(options);
    const [chosen, choose] = useDraft(
        names.find((name) => `${options[name]}` === `${saved}`.toLowerCase()) ?? names[0] ?? '',
        (name) => change({ [preference]: options[name] }),
    );
    return (
        <Field caption={caption}>
            <Choices
                label={caption}
                options={names.map((name) => ({ id: name, name }))}
                value={chosen}
                onChange={({ id }) => choose(id)}
            />
        </Field>
    );
}

function BodySize() {
    const saved = useStore((state) => state.view.size);
    const [size, setSize] = useDraft(saved, (next) => change({ body_size: next }, 'size'));
    const text = `${Math.round(size * 100)}%`;
    return (
        <Field caption="Size" note={text}>
            <Slider
                label="Body size"
                min={0.8}
                max={1.5}
                step={0.01}
                value={size}
                text={text}
                onChange={setSize}
            />
        </Field>
    );
}

export function BodyEditor({ species }: { species: Species | undefined }) {
    const isDigitigrade = useStore((state) => state.view.traits.includes('digitigrade'));
    const emissives = useStore((state) => state.view.emissives);
    return (
        <Panel title="Body" className="editor" tools={<LockButton keys={BODY_KEYS} />}>
            <div className="body-fields">
                <Field caption="Height">
                    <Lineup />
                </Field>
                <BodySize />
                <div className="field-pairs">
                    <Trait
                        caption="Pronouns"
                        preference="gender"
                        options={{ He: 'male', She: 'female', They: 'plural', It: 'neuter' }}
                    />
                    <Trait
                        caption="Figure"
                        preference="body_type"
                        options={{ Auto: 'use gender', Masculine: 'male', Feminine: 'female' }}
                    />
                    <Trait
                        caption="Build"
                        preference="muscle_size"
                        options={{ Lean: 'normal', Muscular: 'muscular' }}
                    />
                    {species?.legs.length === 2 && (
                        <Trait
                            caption="Legs"
                            preference="digitigrade_legs"
                            options={{ Plantigrade: false, Digitigrade: true }}
                            value={isDigitigrade}
                        />
                    )}
                    <Field caption="In the dark">
                        <Switch
                            label="Parts and markings may glow"
                            isOn={emissives}
                            onChange={(isOn) => change({ allow_emissives_toggle: isOn })}
                        />
                    </Field>
                </div>
            </div>
        </Panel>
    );
}
