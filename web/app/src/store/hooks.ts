import { type Controls, turned } from '@likeness/preview';
import { useState } from 'react';
import { type Catalogue, entryById } from './catalogue.js';
import { ask } from './session.js';
import { getState, setState, useStore } from './state.js';

export function useCatalogue(): Catalogue {
    return useStore((state) => state.wardrobe.catalogue);
}

function onTurn(quarters: number): void {
    setState({ facing: turned(getState().facing, quarters) });
}

function onLights(lights: boolean): void {
    setState({ lights });
    ask('character_preview_lights', { off: !lights });
}

/** The one turn and the one light switch. */
export function useSharedControls(): Controls {
    const facing = useStore((state) => state.facing);
    const lights = useStore((state) => state.lights);
    return { facing, lights, onTurn, onLights };
}

/** What every tab's `Preview` takes. */
export function usePreviewProps() {
    return {
        ...useSharedControls(),
        drawing: useStore((state) => state.character_preview),
        pending: useStore((state) => (state.isPending ? 1 : state.character_preview_pending)),
        bloom: useStore((state) => state.game_preferences.emissive_bloom),
        floor: useStore(({ wardrobe, view }) => {
            const background = entryById(wardrobe.catalogue.backgrounds, view.background);
            return background && wardrobe.background_state.tiles[background.name];
        }),
    };
}

/** A control's value, which is the player's at once and the server's again when that has answered. */
export function useDraft<Value>(saved: Value, save: (value: Value) => Promise<unknown>) {
    const [draft, setDraft] = useState<{ value: Value } | null>(null);
    const set = (value: Value) => {
        const own = { value };
        setDraft(own);
        save(value).then(() => setDraft((latest) => (latest === own ? null : latest)));
    };
    return [draft ? draft.value : saved, set] as const;
}
