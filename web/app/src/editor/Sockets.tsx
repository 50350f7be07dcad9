import { type CSSProperties, Fragment, type ReactNode } from 'react';
import { useStore } from '../store/index.js';
import { Icon, moveAmongTabs, tabProps } from '../widgets/index.js';
import { isLocked } from './locks.js';

export interface Socket {
    id: string;
    name: string;
    group?: string;
    /** What is in it, in words and as a picture. */
    holds?: string;
    picture?: ReactNode;
    /** What it holds is not the player's own choice. */
    isIssued?: boolean;
    /** The preferences that a lock on it keeps. */
    keys?: readonly string[];
}

export interface SocketsProps {
    label: string;
    sockets: readonly Socket[];
    open: string;
    onOpen(id: string): void;
}

/** What there is to edit, each with what it holds now. */
export function Sockets({ label, sockets, open, onOpen }: SocketsProps) {
    const locked = useStore((state) => state.locked);
    return (
        <div
            className="sockets"
            style={{ '--half': Math.ceil(sockets.length / 2) } as CSSProperties}
            role="tablist"
            aria-label={label}
            onKeyDown={moveAmongTabs}
        >
            {sockets.map(({ id, name, group, holds, picture, isIssued, keys }, i) => (
                <Fragment key={id}>
                    {group !== sockets[i - 1]?.group && (
                        <div className="thumb-heading caption" aria-hidden="true">
                            {group}
                        </div>
                    )}
                    <button
                        type="button"
                        className="tile socket"
                        aria-description={holds}
                        data-tip={holds ? `${name}: ${holds}` : name}
                        data-empty={!picture || undefined}
                        data-issued={isIssued || undefined}
                        {...tabProps(id === open, () => onOpen(id))}
                    >
                        <span className="tile-picture">{picture ?? <Icon name="plus" />}</span>
                        <span className="tile-caption">{name}</span>
                        {keys && isLocked(locked, keys) && (
                            <span className="socket-lock">
                                <Icon name="locked" />
                            </span>
                        )}
                    </button>
                </Fragment>
            ))}
        </div>
    );
}
