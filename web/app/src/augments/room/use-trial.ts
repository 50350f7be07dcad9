import type { Retouch } from '@likeness/preview';
import { useEffect, useMemo, useState } from 'react';
import { getState, type Outcome, type State, useStore } from '../../store/index.js';

/** A pick may change no pixel, and then no drawing comes. */
const LONGEST_HOLD_MS = 1200;

interface Held {
    retouch: Retouch;
    /** What the body wore once the pick was made, until the server has answered. */
    worn?: string;
}

const wornOf = ({ view }: State) => JSON.stringify([view.augments, view.markings]);

/**
 * What is being tried on, as a retouch. A trial that is picked stays on until its drawing comes, so that the old
 * look does not flash back. Memoise `retouchOf`.
 */
export function useTrial<Trial>(retouchOf: (trial: Trial) => Retouch | undefined) {
    const [tried, tryOn] = useState<Trial | null>(null);
    const [held, setHeld] = useState<Held | null>(null);
    const isOutdated = useStore((state) => state.connection !== 'open' && held?.worn !== wornOf(state));
    useEffect(() => {
        const timer = held && !held.worn ? window.setTimeout(setHeld, LONGEST_HOLD_MS, null) : 0;
        return () => window.clearTimeout(timer);
    }, [held]);
    const hold = (trial: Trial | null, picked: Promise<Outcome>) => {
        const id = getState().character_preview?.id;
        const tryIt = trial && retouchOf(trial);
        const retouch: Retouch = (source) => source.drawing.id === id && tryIt?.(source);
        setHeld(tryIt ? { retouch, worn: wornOf(getState()) } : null);
        picked.then(({ refused }) =>
            setHeld((latest) => (latest?.retouch !== retouch ? latest : refused ? null : { retouch })),
        );
    };
    const trying = useMemo(() => (tried ? retouchOf(tried) : undefined), [tried, retouchOf]);
    return {
        tried: trying ? tried : null,
        retouch: trying ?? (isOutdated ? undefined : held?.retouch),
        tryOn,
        hold,
    };
}
