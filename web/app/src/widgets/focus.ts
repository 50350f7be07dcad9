// When the focused control leaves the page, the browser drops the keyboard's place. This finds it a near one.

/** The best first. A text field is never chosen, since it would take Ctrl+Z and open a phone's keyboard. */
const HEIRS = ['[role="listbox"]', ':checked', 'button:not(:disabled, [tabindex="-1"])'];

function ancestorsOf(element: Element): Element[] {
    return element.parentElement ? [element.parentElement, ...ancestorsOf(element.parentElement)] : [];
}

/** In the nearest box that is left: a control of the same name, or else any. */
function focusNear(lost: Element, ancestors: readonly Element[]): void {
    const name = lost.getAttribute('aria-label');
    const selectors = name ? [`${lost.localName}[aria-label="${CSS.escape(name)}"]`, ...HEIRS] : HEIRS;
    for (const box of ancestors.filter(({ isConnected }) => isConnected)) {
        for (const heir of selectors.flatMap((selector) => [
            ...box.querySelectorAll<HTMLElement>(selector),
        ])) {
            heir.focus({ preventScroll: true });
            if (document.activeElement === heir) {
                return;
            }
        }
    }
}

export function keepFocus(signal: AbortSignal): void {
    const options = { signal, capture: true };
    let last: { element: Element; ancestors: Element[] } | undefined;
    const note = (element: Element) => {
        last = { element, ancestors: ancestorsOf(element) };
    };
    const observer = new MutationObserver(() => {
        if (last && !last.element.isConnected && document.activeElement === document.body) {
            const { element, ancestors } = last;
            last = undefined;
            focusNear(element, ancestors);
        }
    });
    observer.observe(document.body, { childList: true, subtree: true });
    signal.addEventListener('abort', () => observer.disconnect());
    document.addEventListener('focusin', ({ target }) => note(target as Element), options);
    // A press on bare page takes the focus away on purpose.
    document.addEventListener('click', () => note(document.activeElement ?? document.body), options);
}
