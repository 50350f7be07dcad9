import { type Controls, turned } from '@likeness/preview';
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
