import { useMemo, useState } from 'react';
import { Categories, type Category, categoryOf } from '../editor/Categories.js';
import { BODY_KEYS, SKIN_KEYS } from '../editor/locks.js';
import { plainCharacterOf } from '../editor/plain-character.js';
import { Thumb } from '../editor/Thumb.js';
import { entryById, useCatalogue, useStore } from '../store/index.js';
import { Swatch } from '../widgets/index.js';
import { BodyEditor } from './BodyEditor.js';
import { FeatureEditor } from './FeatureEditor.js';
import { featuresOf } from './features.js';
import { Portrait } from './Portrait.js';
import { SkinEditor } from './SkinEditor.js';

const BODY = 'the body';
const SKIN = 'the skin';

function Features() {
    const catalogue = useCatalogue();
    const view = useStore((state) => state.view);
    const species = entryById(catalogue.species, view.species);
    const all = useMemo(() => featuresOf(catalogue, species), [catalogue, species]);
    const closed = useStore((state) => state.choices.slots);
    const features = all.filter(({ slot }) => !closed[slot.id]);
    const [wanted, setWanted] = useState(() => features.find((each) => each.slot.kind === 'hair')?.list.id);
    const feature = features.find(({ list }) => list.id === wanted);
    const open = feature?.list.id ?? (wanted === SKIN ? SKIN : BODY);

    const categories: Category[] = [
        {
            id: BODY,
            name: 'Body',
            group: 'Body',
            keys: BODY_KEYS,
            picture: <Thumb thumbCharacter={plainCharacterOf} place="category" />,
        },
        {
            id: SKIN,
            name: 'Skin',
            group: 'Body',
            keys: SKIN_KEYS,
            picture: <Swatch colors={species?.skin === 'tone' ? [view.skin] : view.mutant_colors} />,
        },
        ...features.map((each): Category => {
            const id = each.list.chosen(view);
            // A locked part is in no list, so the view names it.
            const name = view.slots[each.list.id]?.name;
            const entry = entryById(each.list.entries, id) ?? (id && name ? { id, name } : undefined);
            return { ...categoryOf(each.list, entry), group: each.group, keys: each.keys };
        }),
    ];
    return (
        <>
            <div className="panel features">
                <Categories label="Features" categories={categories} open={open} onOpen={setWanted} />
            </div>
            {feature && <FeatureEditor key={open} feature={feature} />}
            {open === BODY && <BodyEditor species={species} />}
            {open === SKIN && <SkinEditor species={species} />}
        </>
    );
}

export function CharacterTab() {
    return (
        <div className="character-tab staged">
            <Portrait />
            <Features />
        </div>
    );
}
