import { useMemo } from 'react';
import { useCatalogue, useStore } from '../store/index.js';
import type { CharacterInfo } from './character-info.js';

export function useCharacterInfo(): CharacterInfo {
    const catalogue = useCatalogue();
    const view = useStore((state) => state.view);
    const choices = useStore((state) => state.choices);
    return useMemo(() => ({ catalogue, view, choices }), [catalogue, view, choices]);
}
