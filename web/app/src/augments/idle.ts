const SLICE_MS = 4;
const LONGEST_WAIT_MS = 2000;
const QUIET_MS = 400;

/** Runs jobs in order, a few at a time while the window is idle. A press or a key puts them off. */
export function runWhenIdle(jobs: readonly (() => void)[]): () => void {
    const listening = new AbortController();
    let next = 0;
    let cancel = () => {};
    const stop = () => {
        cancel();
        listening.abort();
    };
    const slice = () => {
        const end = performance.now() + SLICE_MS;
        do {
            jobs[next++]?.();
        } while (next < jobs.length && performance.now() < end);
        return next < jobs.length ? awaitIdle() : stop();
    };
    const after = (ms: number, then: () => void) => {
        const timer = window.setTimeout(then, ms);
        cancel = () => window.clearTimeout(timer);
    };
    const awaitIdle = () => {
        // Safari has no idle callbacks.
        if (typeof requestIdleCallback === 'undefined') {
            after(SLICE_MS, slice);
        } else {
            const request = requestIdleCallback(slice, { timeout: LONGEST_WAIT_MS });
            cancel = () => cancelIdleCallback(request);
        }
    };
    const putOff = () => {
        cancel();
        after(QUIET_MS, awaitIdle);
    };
    for (const type of ['pointerdown', 'keydown']) {
        document.addEventListener(type, putOff, { capture: true, passive: true, signal: listening.signal });
    }
    awaitIdle();
    return stop;
}
