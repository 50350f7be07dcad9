import { useMemo, useState } from 'react';
import { BODY_KEYS, SKIN_KEYS } from '../editor/locks.js';
import { modelOf } from '../editor/model.js';
import { type Socket, Sockets, socketOf } from '../editor/Sockets.js';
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
    const [wanted, setWanted] = useState(() => features.find((each) => each.slot.kind === 'hair')?.rack.id);
    const feature = features.find(({ rack }) => rack.id === wanted);
    const open = feature?.rack.id ?? (wanted === SKIN ? SKIN : BODY);

    const sockets: Socket[] = [
        {
            id: BODY,
            name: 'Body',
            group: 'Body',
            keys: BODY_KEYS,
            picture: <Thumb sitter={modelOf} place="socket" />,
        },
        {
            id: SKIN,
            name: 'Skin',
            group: 'Body',
            keys: SKIN_KEYS,
            picture: <Swatch colors={species?.skin === 'tone' ? [view.skin] : view.mutant_colors} />,
        },
        ...features.map((each): Socket => {
            const entry = entryById(each.rack.entries, each.rack.chosen(view));
            return { ...socketOf(each.rack, entry), group: each.group, keys: each.keys };
        }),
    ];
    return (
        <>
            <div className="panel features">
                <Sockets label="Features" sockets={sockets} open={open} onOpen={setWanted} />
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
