import { type CSSProperties, Fragment, type ReactNode, useLayoutEffect, useRef } from 'react';
import { type Entry, useStore } from '../store/index.js';
import { Caption, Icon, moveAmongTabs, tabProps } from '../widgets/index.js';
import { isLocked } from './locks.js';
import type { Rack } from './racks.js';
import type { Sitter } from './sketches.js';
import { StockThumb, Thumb } from './Thumb.js';

export interface Socket {
    id: string;
    name: string;
    group?: string;
    /** What is in it, in words and as a picture. */
    holds?: string;
    picture: ReactNode;
    isEmpty?: boolean;
    /** What it holds comes from the job. */
    isIssued?: boolean;
    /** The preferences that a lock on it keeps. */
    keys?: readonly string[];
}

export function socketOf(rack: Rack, entry: Entry | undefined, sitter?: Sitter): Socket {
    const { id, name, kind, entries, framing } = rack;
    const picture = entry ? (
        <Thumb sitter={sitter ?? rack.sitter(entry)} entry={entry.id} framing={framing} place="socket" />
    ) : (
        <>
            {entries[0] && <StockThumb kind={kind} id={entries[0].id} framing={framing} place="socket" />}
            <Icon name="plus" />
        </>
    );
    return { id, name, picture, holds: entry?.name, isEmpty: !entry };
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
    const list = useRef<HTMLDivElement>(null);
    // biome-ignore lint/correctness/useExhaustiveDependencies: another open socket is the cue
    useLayoutEffect(() => {
        // Away from the ends, so that a row that scrolls shows that there is more.
        // Not `scrollIntoView`, which on a phone would move the page too.
        const row = list.current;
        const socket = row?.querySelector<HTMLElement>('[aria-selected="true"]');
        const left = (socket?.offsetLeft ?? 0) - (row?.scrollLeft ?? 0);
        const margin = (socket?.offsetWidth ?? 0) / 2;
        if (row && socket && (left < margin || left + 3 * margin > row.clientWidth)) {
            row.scrollTo({ left: socket.offsetLeft - (row.clientWidth - socket.offsetWidth) / 2 });
        }
    }, [open]);
    return (
        <div
            ref={list}
            className="sockets"
            style={{ '--half': Math.ceil(sockets.length / 2) } as CSSProperties}
            role="tablist"
            aria-label={label}
            onKeyDown={moveAmongTabs}
        >
            {sockets.map(({ id, name, group, holds, picture, isEmpty, isIssued, keys }, i) => (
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
                        data-empty={isEmpty || undefined}
                        {...tabProps(id === open, () => onOpen(id))}
                    >
                        <span className="tile-picture">{picture}</span>
                        <Caption name={name} />
                        {isIssued && (
                            <span className="socket-tag caption" aria-hidden="true">
                                Job
                            </span>
                        )}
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
