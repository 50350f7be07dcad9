import { useEffect } from 'react';
import { guardDoubleClicks } from './double-click.js';
import { keepFocus } from './focus.js';

/** For the whole page: controls may come and go without taking a stray click or losing the focus. */
export function useSteadyControls(): void {
    useEffect(() => {
        const listening = new AbortController();
        guardDoubleClicks(listening.signal);
        keepFocus(listening.signal);
        return () => listening.abort();
    }, []);
}
