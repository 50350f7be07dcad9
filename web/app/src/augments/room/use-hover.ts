import { type RefObject, useEffectEvent, useLayoutEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { PREVIEW_BUTTONS } from './Flyout.js';
import { PickerHover } from './hover.js';

/**
 * Runs a `PickerHover` on the page's events. `pointed` is the tile under the pointer or the keyboard. Tell `onPoint` what
 * the grid reports; only the keyboard's share of that is heeded, since the pointer is followed here.
 */
export function usePickerHover(grid: RefObject<HTMLElement | null>, onTry: (id: string | null) => void) {
    const [pointed, setPointed] = useState<string | null>(null);
    const point = useRef((_id: string | null) => {});
    const report = useEffectEvent(onTry);
    useLayoutEffect(() => {
        const hover = new PickerHover();
        let [timer, reported] = [0, hover.tried];
        let [isKeyed, isPointerInUse] = [true, false];
        let under: string | null = null;
        const settle = () => {
            window.clearTimeout(timer);
            if (hover.due !== null) {
                timer = window.setTimeout(() => {
                    hover.tick();
                    settle();
                }, hover.due - performance.now());
            }
            if (hover.tried !== reported) {
                reported = hover.tried;
                report(reported);
            }
        };
        point.current = (id) => {
            if (isKeyed) {
                setPointed(id);
                hover.wear(id ?? hover.tried);
                settle();
            }
        };
        const onPointer = ({ type, clientX, clientY, target }: PointerEvent) => {
            isKeyed = false;
            // Tiles that open or scroll under a resting pointer do not take over from the keyboard.
            isPointerInUse ||= type === 'pointermove';
            if (!isPointerInUse || type === 'pointerout') {
                return;
            }
            const tile = (target as Element).closest('[role="option"]');
            const id = tile?.querySelector('[data-option]')?.getAttribute('data-option') ?? null;
            hover.move({ x: clientX, y: clientY });
            if (id === null) {
                (target as Element).closest(PREVIEW_BUTTONS) ? hover.hold() : hover.wander(performance.now());
            } else if (id !== under) {
                hover.enter(
                    id,
                    document.querySelector(PREVIEW_BUTTONS)?.getBoundingClientRect() ?? null,
                    performance.now(),
                );
            }
            under = id;
            // React would leave a move's render until after this frame.
            flushSync(() => {
                setPointed(id);
                settle();
            });
        };
        const onKey = () => {
            [isKeyed, isPointerInUse, under] = [true, false, null];
        };
        const onFocus = ({ target }: FocusEvent) => {
            if (!isPointerInUse && target !== grid.current && !(target as Element).closest(PREVIEW_BUTTONS)) {
                hover.wear(null);
                settle();
            }
        };
        const listening = new AbortController();
        const options = { signal: listening.signal, capture: true, passive: true };
        for (const type of ['pointerout', 'pointerover', 'pointermove'] as const) {
            document.addEventListener(type, onPointer, options);
        }
        document.addEventListener('keydown', onKey, options);
        document.addEventListener('focusin', onFocus, options);
        return () => {
            listening.abort();
            window.clearTimeout(timer);
            report(null);
        };
    }, [grid]);
    return { pointed, onPoint: (id: string | null) => point.current(id) };
}
