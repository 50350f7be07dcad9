import type { ReactNode } from 'react';
import type { Hidden } from '../../store/index.js';
import { Icon } from '../../widgets/index.js';

export interface CardProps {
    id: string;
    name: string;
    /** At the end of the heading's line. */
    tag?: ReactNode;
    /** Goes under its body. */
    note?: ReactNode;
    /** Something is installed in it. */
    isLive: boolean;
    isPointed: boolean;
    isSelected?: boolean;
    /** Told when the pointer or the keyboard comes, and goes. */
    onPoint(isOn: boolean): void;
    children: ReactNode;
}

export function Card({ id, name, tag, note, isLive, isPointed, isSelected, onPoint, children }: CardProps) {
    return (
        // biome-ignore lint/a11y/noNoninteractiveElementInteractions: pointing at it only highlights
        <section
            className="card"
            aria-label={name}
            aria-current={isSelected || undefined}
            data-card={id}
            data-live={isLive || undefined}
            data-pointed={isPointed || undefined}
            onPointerEnter={() => onPoint(true)}
            onPointerLeave={() => onPoint(false)}
            onFocus={({ target }) => target.matches(':focus-visible') && onPoint(true)}
            onBlur={() => onPoint(false)}
        >
            <header className="card-head">
                <h2>{name}</h2>
                {tag && <span className="card-tag caption">{tag}</span>}
            </header>
            <div className="card-body">{children}</div>
            {note}
        </section>
    );
}

export interface CardRowProps {
    /** What goes in it, such as "Left Arm finish". */
    label: string;
    caption?: string;
    /** The name of what is in it. */
    worn: string | null | undefined;
    /** What the save has for it instead. */
    hidden: readonly Hidden[];
    /** Why it cannot be used. */
    closed: string | undefined;
    onOpen(): void;
    children?: ReactNode;
}

/** A card's row: what is installed, on a button that opens its picker. */
export function CardRow({ label, caption, worn, hidden: [hidden], closed, onOpen, children }: CardRowProps) {
    const value = worn ?? (hidden ? `Hidden: ${hidden.name ?? 'unreadable'}` : closed ? '—' : 'None');
    const why = hidden?.why ?? closed;
    return (
        <div className="card-row" data-tip={why ?? worn}>
            <button
                type="button"
                className="card-row-button"
                aria-label={`${label}: ${value}`}
                aria-haspopup="dialog"
                data-opens={label}
                aria-description={why}
                data-empty={!worn || undefined}
                disabled={Boolean(closed)}
                onClick={onOpen}
            >
                {caption && <span className="caption">{caption} </span>}
                <span className="card-row-value">{value}</span>
                {!closed && <Icon name="down" />}
            </button>
            {children}
        </div>
    );
}
