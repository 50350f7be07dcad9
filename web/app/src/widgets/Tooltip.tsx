import { useEffect, useRef } from 'react';
import { placeBy } from './place.js';

const DELAY_MS = 350;

function focusedTip(): Element | null {
    const focused = document.activeElement;
    if (!focused?.matches(':focus-visible')) {
        return null;
    }
    const active = document.getElementById(focused.getAttribute('aria-activedescendant') ?? '');
    return (active ?? focused).closest('[data-tip]');
}

/** The page's one tooltip. It shows the `data-tip` of whatever the pointer or the keyboard is on. */
export function Tooltip() {
    const ref = useRef<HTMLDivElement>(null);
    useEffect(() => {
        const tip = ref.current as HTMLDivElement;
        let timer = 0;
        const show = (anchor: Element | null) => {
            const text = anchor?.isConnected && anchor.getAttribute('data-tip');
            // Showing it afresh puts it above any popover that has opened since.
            tip.togglePopover(false);
            if (anchor && text) {
                tip.textContent = text;
                tip.togglePopover(true);
                placeBy(tip, anchor);
            }
        };
        const aim = (anchor: Element | null) => {
            window.clearTimeout(timer);
            if (anchor && !tip.matches(':popover-open')) {
                timer = window.setTimeout(show, DELAY_MS, anchor);
            } else {
                show(anchor);
            }
        };
        const listening = new AbortController();
        const options = { signal: listening.signal, capture: true, passive: true };
        const point = ({ target, pointerType, buttons }: PointerEvent) =>
            aim(pointerType === 'touch' || buttons ? null : (target as Element).closest('[data-tip]'));
        document.addEventListener('pointerover', point, options);
        document.addEventListener('keyup', ({ key }) => aim(key === 'Escape' ? null : focusedTip()), options);
        for (const type of ['pointerdown', 'focusout', 'wheel']) {
            document.addEventListener(type, () => aim(null), options);
        }
        return () => {
            listening.abort();
            window.clearTimeout(timer);
        };
    }, []);
    return <div ref={ref} className="tooltip" role="tooltip" popover="manual" />;
}
