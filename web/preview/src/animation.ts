import type { Region } from './drawing.js';
import { modulo } from './geometry.js';

export interface Step {
    /** Of the patch in its sheet, or -1 for the still facing. */
    offset: number;
    /** When the next step starts. */
    until: number;
}

export function stepAt({ steps }: Region, time: number): Step {
    const period = steps.reduce((sum, [, ms]) => sum + ms, 0);
    let until = time - modulo(time, period);
    for (const [offset, ms] of steps) {
        until += ms;
        if (time < until) {
            return { offset, until };
        }
    }
    return { offset: -1, until: Number.POSITIVE_INFINITY };
}

/**
 * Shows the present moment, then each step as it starts, until the returned function is called. Every wait is
 * reckoned from `start`, so lateness never adds up. A hidden page rests, and skips ahead when it returns.
 */
export function play(regions: readonly Region[], start: number, show: (time: number) => void): () => void {
    let timer: number | undefined;
    let due = 0;
    const advance = () => {
        window.clearTimeout(timer);
        const time = performance.now() - start;
        if (time >= due) {
            show(time);
            due = Math.min(...regions.map((region) => stepAt(region, time).until));
        }
        if (Number.isFinite(due) && !document.hidden) {
            timer = window.setTimeout(advance, Math.ceil(start + due - performance.now()));
        }
    };
    advance();
    document.addEventListener('visibilitychange', advance);
    return () => {
        window.clearTimeout(timer);
        document.removeEventListener('visibilitychange', advance);
    };
}
