const GAP = 6;

/** Puts a fixed element under its anchor, or over it if there is no room, and inside the window. */
export function placeBy(element: HTMLElement, anchor: Element): void {
    const box = anchor.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = element;
    const { clientWidth, clientHeight } = document.documentElement;
    const within = (start: number, room: number) => Math.round(Math.max(GAP, Math.min(start, room - GAP)));
    const fitsBelow = box.bottom + GAP + height <= clientHeight;
    const top = fitsBelow ? box.bottom + GAP : box.top - GAP - height;
    element.style.left = `${within(box.left + (box.width - width) / 2, clientWidth - width)}px`;
    element.style.top = `${within(top, clientHeight - height)}px`;
}
