import type { Page } from '@playwright/test';

const FRAME_MS = 1000 / 60;

export function spread(times: number[]): string {
    const sorted = [...times].sort((a, b) => a - b);
    const at = (share: number) => sorted[Math.round(share * (sorted.length - 1))]?.toFixed(1);
    return `median ${at(0.5)} ms, 90% ${at(0.9)} ms, worst ${at(1)} ms, of ${times.length}`;
}

export async function droppedDuring(page: Page, action: () => Promise<void>): Promise<string> {
    const frames = await page.evaluateHandle(() => {
        const times: number[] = [];
        const note = (time: number) => {
            times.push(time);
            requestAnimationFrame(note);
        };
        requestAnimationFrame(note);
        return times;
    });
    await action();
    const times = await frames.jsonValue();
    const due = Math.round(((times.at(-1) ?? 0) - (times[0] ?? 0)) / FRAME_MS) + 1;
    return `${due - times.length} of ${due} frames dropped`;
}
