import type { KeyboardEvent } from 'react';

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** For a `tablist`: arrows, Home and End open another of its tabs. */
export function moveAmongTabs(event: KeyboardEvent<HTMLElement>): void {
    const tabs = [...event.currentTarget.querySelectorAll<HTMLElement>('[role="tab"]')];
    const at = tabs.indexOf(event.target as HTMLElement);
    const ends: Record<string, number> = { Home: 0, End: -1 };
    const step = STEPS[event.key];
    const to = step ? (at + step) % tabs.length : ends[event.key];
    const next = at < 0 || to === undefined || event.altKey ? undefined : tabs.at(to);
    if (next) {
        event.preventDefault();
        next.focus();
        next.click();
    }
}

/** For each `tab`'s button. */
export function tabProps(isSelected: boolean, onClick: () => void) {
    return { role: 'tab', 'aria-selected': isSelected, tabIndex: isSelected ? 0 : -1, onClick };
}
