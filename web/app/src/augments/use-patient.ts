import { useMemo } from 'react';
import { useCatalogue, useStore } from '../store/index.js';
import type { Patient } from './patient.js';

export function usePatient(): Patient {
    const catalogue = useCatalogue();
    const view = useStore((state) => state.view);
    const choices = useStore((state) => state.choices);
    return useMemo(() => ({ catalogue, view, choices }), [catalogue, view, choices]);
}
