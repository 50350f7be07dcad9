import { type RefObject, useLayoutEffect, useRef } from 'react';

const MARGIN = 8;
const GAP = 4;

interface PickerTipProps {
    grid: RefObject<HTMLElement | null>;
    option: { id: string; title: string; note?: string; whyNot?: string };
}

/** Names a tile at once, and from above, so that it hides none of the rows still to be read. */
export function PickerTip({ grid, option }: PickerTipProps) {
    const ref = useRef<HTMLDivElement>(null);
    useLayoutEffect(() => {
        const tip = ref.current as HTMLDivElement;
        const place = () => {
            const tile = grid.current
                ?.querySelector(`[data-option="${CSS.escape(option.id)}"]`)
                ?.closest('.tile');
            tip.togglePopover(Boolean(tile));
            if (tile) {
                const box = tile.getBoundingClientRect();
                const { width, height } = tip.getBoundingClientRect();
                const above = box.top - GAP - height;
                const last = document.documentElement.clientWidth - MARGIN - width;
                tip.style.left = `${Math.max(MARGIN, Math.min(box.left + (box.width - width) / 2, last))}px`;
                tip.style.top = `${above >= MARGIN ? above : box.bottom + GAP}px`;
            }
        };
        place();
        document.addEventListener('scroll', place, { capture: true, passive: true });
        return () => document.removeEventListener('scroll', place, { capture: true });
    }, [grid, option]);
    return (
        <div ref={ref} className="tooltip picker-tip" role="tooltip" popover="manual">
            <b>{option.title}</b>
            {option.note && <span>{option.note}</span>}
            {option.whyNot && <span>{option.whyNot}</span>}
        </div>
    );
}
