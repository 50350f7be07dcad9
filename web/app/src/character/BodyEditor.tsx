import { LockButton } from '../editor/LockButton.js';
import { BODY_KEYS } from '../editor/locks.js';
import { change, type Species, useStore } from '../store/index.js';
import { Choices, Field, Panel, Slider, Switch } from '../widgets/index.js';
import { HeightChoices } from './HeightChoices.js';

interface TraitProps<Value> {
    caption: string;
    preference: string;
    /** From each name to its value. */
    options: Record<string, NoInfer<Value>>;
    value: Value;
}

function Trait<Value>({ caption, preference, options, value }: TraitProps<Value>) {
    const names = Object.keys(options);
    return (
        <Field caption={caption}>
            <Choices
                label={caption}
                options={names.map((name) => ({ id: name, name }))}
                value={names.find((name) => options[name] === value)}
                onChange={({ id }) => change({ [preference]: options[id] })}
            />
        </Field>
    );
}

function BodySize() {
    const size = useStore((state) => state.view.size);
    const { least, most } = useStore((state) => state.wardrobe.body_size);
    const text = `${Math.round(size * 100)}%`;
    return (
        <Field caption="Size" note={text}>
            <Slider
                label="Body size"
                min={least}
                max={most}
                step={0.01}
                value={size}
                text={text}
                onChange={(next) => change({ body_size: next }, 'size')}
            />
        </Field>
    );
}

export function BodyEditor({ species }: { species: Species | undefined }) {
    const { gender, body_type, traits, emissives } = useStore((state) => state.view);
    const slot = useStore((state) => state.slot);
    return (
        <Panel title="Body" className="editor" tools={<LockButton keys={BODY_KEYS} />}>
            <div className="body-fields">
                <Field caption="Height">
                    <HeightChoices key={slot} />
                </Field>
                <BodySize />
                <div className="field-pairs">
                    <Trait
                        caption="Pronouns"
                        preference="gender"
                        options={{ He: 'male', She: 'female', They: 'plural', It: 'neuter' }}
                        value={gender}
                    />
                    <Trait
                        caption="Figure"
                        preference="body_type"
                        options={{ Auto: 'use gender', Masculine: 'male', Feminine: 'female' }}
                        value={body_type}
                    />
                    {species?.muscular && (
                        <Trait
                            caption="Build"
                            preference="muscle_size"
                            options={{ Lean: 'normal', Muscular: 'muscular' }}
                            value={traits.includes('muscular') ? 'muscular' : 'normal'}
                        />
                    )}
                    {species?.legs.length === 2 && (
                        <Trait
                            caption="Legs"
                            preference="digitigrade_legs"
                            options={{ Plantigrade: false, Digitigrade: true }}
                            value={traits.includes('digitigrade')}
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
