import { DrawingWarnings, OutfitChoices, Stage } from '../editor/Stage.js';
import { act, change, entryById, useStore } from '../store/index.js';
import { Choices, Field, Slider } from '../widgets/index.js';

/** As in the game. */
const LONGEST_NAME = 42;

function Nameplate() {
    const name = useStore(({ character }) =>
        typeof character.real_name === 'string' ? character.real_name : '',
    );
    const calling = useStore(({ wardrobe: { catalogue }, view }) =>
        [entryById(catalogue.species, view.species)?.name, entryById(catalogue.jobs, view.job)?.name]
            .filter(Boolean)
            .join(' · '),
    );
    return (
        <div className="nameplate">
            <input
                aria-label="Name"
                placeholder="Name your character"
                maxLength={LONGEST_NAME}
                autoComplete="off"
                spellCheck={false}
                value={name}
                onChange={(event) => change({ real_name: event.target.value || null }, 'name')}
            />
            <span className="caption">{calling}</span>
        </div>
    );
}

function Floors() {
    const { catalogue, background_state } = useStore((state) => state.wardrobe);
    const floor = useStore((state) => state.view.background);
    return (
        <Field caption="Floor">
            <Choices
                label="Floor"
                className="chips floors"
                options={catalogue.backgrounds}
                value={floor}
                onChange={({ id }) => change({ background_state: id })}
                picture={({ name }) => <img src={background_state.tiles[name]} alt="" />}
            />
        </Field>
    );
}

function Bloom() {
    const bloom = useStore((state) => state.game_preferences.emissive_bloom);
    const setBloom = (value: number) =>
        act('set_preference', { preference: 'emissive_bloom', value }, { control: 'bloom' });
    return (
        <Field caption="Bloom" note={`${bloom}`}>
            <Slider label="Bloom in the dark" min={0} max={5} value={bloom} onChange={setBloom} />
        </Field>
    );
}

export function Portrait() {
    return (
        <section className="panel portrait" aria-label="Portrait">
            <Nameplate />
            <Stage motif="portrait" />
            <DrawingWarnings />
            <OutfitChoices />
            <div className="portrait-options">
                <Floors />
                <Bloom />
            </div>
        </section>
    );
}
