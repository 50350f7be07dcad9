import { useMemo } from 'react';
import { useCatalogue, useStore } from '../../store/index.js';
import type { Patient } from './options.js';

export function usePatient(): Patient {
    const catalogue = useCatalogue();
    const view = useStore((state) => state.view);
    const isDigitigrade = useStore((state) => state.digi_legs && !state.taur_legs);
    return useMemo(() => ({ catalogue, view, isDigitigrade }), [catalogue, view, isDigitigrade]);
}
