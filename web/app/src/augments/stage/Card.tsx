import type { ReactNode } from 'react';
import { Icon } from '../../widgets/index.js';

export interface CardProps {
    id: string;
    name: string;
    /** At the end of the heading's line. */
    tag?: ReactNode;
    /** Something is installed in it. */
    isLive: boolean;
    isPointed: boolean;
    isSelected?: boolean;
    /** Told when the pointer or the keyboard comes, and goes. */
    onPoint(isOn: boolean): void;
    children: ReactNode;
}

export function Card({ id, name, tag, isLive, isPointed, isSelected, onPoint, children }: CardProps) {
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
        </section>
    );
}

export interface SocketProps {
    /** What goes in it, such as "Left Arm finish". */
    label: string;
    caption?: string;
    value: string;
    isEmpty: boolean;
    /** Without it, the socket cannot be used. */
    onOpen?(): void;
    children?: ReactNode;
}

/** A card's row: what is installed, on a button that opens its picker. */
export function Socket({ label, caption, value, isEmpty, onOpen, children }: SocketProps) {
    return (
        <div className="card-row">
            <button
                type="button"
                className="card-row-button"
                aria-label={`${label}: ${value}`}
                aria-haspopup="dialog"
                data-opens={label}
                data-empty={isEmpty || undefined}
                disabled={!onOpen}
                onClick={onOpen}
            >
                {caption && <span className="caption">{caption} </span>}
                <span className="card-row-value">{value}</span>
                {onOpen && <Icon name="down" />}
            </button>
            {children}
        </div>
    );
}
