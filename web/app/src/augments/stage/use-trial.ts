import type { Retouch } from '@likeness/preview';
import { useEffect, useMemo, useState } from 'react';
import { getState, type Outcome } from '../../store/index.js';

/** A pick may change no pixel, and then no drawing comes. */
const LONGEST_HOLD_MS = 1200;

/**
 * What is being tried on, as a retouch. A trial that is picked stays on until its drawing comes, so that the old
 * look does not flash back. Memoise `retouchOf`.
 */
export function useTrial<Trial>(retouchOf: (trial: Trial) => Retouch | undefined) {
    const [tried, tryOn] = useState<Trial | null>(null);
    const [held, setHeld] = useState<{ retouch: Retouch } | null>(null);
    useEffect(() => {
        const timer = held ? window.setTimeout(setHeld, LONGEST_HOLD_MS, null) : 0;
        return () => window.clearTimeout(timer);
    }, [held]);
    const hold = (trial: Trial | null, picked: Promise<Outcome>) => {
        const id = getState().character_preview?.id;
        const retouch = trial && retouchOf(trial);
        setHeld(retouch ? { retouch: (source) => source.drawing.id === id && retouch(source) } : null);
        picked.then(({ refused }) => refused && setHeld(null));
    };
    const trying = useMemo(() => (tried ? retouchOf(tried) : undefined), [tried, retouchOf]);
    return { tried: trying ? tried : null, retouch: trying ?? held?.retouch, tryOn, hold };
}
