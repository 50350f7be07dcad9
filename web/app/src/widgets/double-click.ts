// A click often moves things: a picker opens, or a row goes. The second press of a double-click must not act on
// whatever has come under the pointer.

const CONTROLS = 'button, label, input, select, a, [role="option"], [tabindex]';
const REST_OF_A_PRESS = ['mousedown', 'pointermove', 'mouseup', 'click', 'dblclick'] as const;
/** Not every browser counts taps. */
const DOUBLE_TAP = { ms: 300, pixels: 16 };

const controlOf = ({ target }: Event) => (target as Element).closest(CONTROLS);

/** Swallows a repeated press that lands on another control than the first did. */
export function guardDoubleClicks(signal: AbortSignal): void {
    const options = { signal, capture: true };
    let first: Element | null = null;
    let lastPress: PointerEvent | undefined;
    let isSecondTap = false;
    let isStray = false;
    const notePress = (press: PointerEvent) => {
        isStray = false;
        isSecondTap =
            press.pointerType === 'touch' &&
            lastPress !== undefined &&
            press.timeStamp - lastPress.timeStamp < DOUBLE_TAP.ms &&
            Math.hypot(press.x - lastPress.x, press.y - lastPress.y) < DOUBLE_TAP.pixels;
        lastPress = press;
    };
    const judge = (event: MouseEvent) => {
        first = event.detail > 1 || isSecondTap ? first : controlOf(event);
        isStray = controlOf(event) !== first;
    };
    const swallow = (event: MouseEvent) => {
        // A key's click has no count, and a pointer that is let go may move freely.
        if (isStray && (event.detail > 0 || event.buttons)) {
            event.preventDefault();
            event.stopImmediatePropagation();
        }
    };
    window.addEventListener('pointerdown', notePress, options);
    window.addEventListener('mousedown', judge, options);
    for (const type of REST_OF_A_PRESS) {
        window.addEventListener(type, swallow, options);
    }
}
