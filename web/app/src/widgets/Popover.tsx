import { type ReactNode, useId, useLayoutEffect, useRef, useState } from 'react';
import { placeBy } from './place.js';

export interface PopoverProps {
    label: string;
    /** The button that opens it, which must take these props. */
    opener(props: { popoverTarget: string }): ReactNode;
    className?: string;
    /** Rendered only while it is open. */
    children(close: () => void): ReactNode;
}

/** A plate beside its button. Escape or a press elsewhere closes it. */
export function Popover({ label, opener, className = '', children }: PopoverProps) {
    const id = useId();
    const ref = useRef<HTMLDivElement>(null);
    const [isOpen, setOpen] = useState(false);
    useLayoutEffect(() => {
        const button = document.querySelector(`[popovertarget="${CSS.escape(id)}"]`);
        if (isOpen && ref.current && button) {
            placeBy(ref.current, button);
            ref.current.querySelector<HTMLElement>(':checked')?.focus();
        }
    }, [isOpen, id]);
    return (
        <>
            {opener({ popoverTarget: id })}
            <div
                ref={ref}
                id={id}
                className={`popover ${className}`}
                role="dialog"
                aria-label={label}
                popover="auto"
                onToggle={(event) => event.target === ref.current && setOpen(event.newState === 'open')}
            >
                {isOpen && children(() => ref.current?.hidePopover())}
            </div>
        </>
    );
}
