import { type CSSProperties, Fragment, type ReactNode, useLayoutEffect, useRef } from 'react';
import { type Entry, useStore } from '../store/index.js';
import { Caption, Icon, moveAmongTabs, tabProps } from '../widgets/index.js';
import type { EntryList } from './entry-lists.js';
import { isLocked } from './locks.js';
import { StockThumb, Thumb } from './Thumb.js';
import type { ThumbCharacter } from './thumbnails.js';

export interface Category {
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

export function categoryOf(
    list: EntryList,
    entry: Entry | undefined,
    thumbCharacter?: ThumbCharacter,
): Category {
    const { id, name, kind, entries, framing } = list;
    const picture = entry ? (
        <Thumb
            thumbCharacter={thumbCharacter ?? list.thumbCharacter(entry)}
            entry={entry.id}
            framing={framing}
            place="category"
        />
    ) : (
        <>
            {entries[0] && <StockThumb kind={kind} id={entries[0].id} framing={framing} place="category" />}
            <Icon name="plus" />
        </>
    );
    return { id, name, picture, holds: entry?.name, isEmpty: !entry };
}

export interface CategoriesProps {
    label: string;
    categories: readonly Category[];
    open: string;
    onOpen(id: string): void;
}

/** What there is to edit, each with what it holds now. */
export function Categories({ label, categories, open, onOpen }: CategoriesProps) {
    const locked = useStore((state) => state.locked);
    const list = useRef<HTMLDivElement>(null);
    // biome-ignore lint/correctness/useExhaustiveDependencies: another open category is the cue
    useLayoutEffect(() => {
        // Away from the ends, so that a row that scrolls shows that there is more.
        // Not `scrollIntoView`, which on a phone would move the page too.
        const row = list.current;
        const category = row?.querySelector<HTMLElement>('[aria-selected="true"]');
        const left = (category?.offsetLeft ?? 0) - (row?.scrollLeft ?? 0);
        const margin = (category?.offsetWidth ?? 0) / 2;
        if (row && category && (left < margin || left + 3 * margin > row.clientWidth)) {
            row.scrollTo({ left: category.offsetLeft - (row.clientWidth - category.offsetWidth) / 2 });
        }
    }, [open]);
    return (
        <div
            ref={list}
            className="categories"
            style={{ '--half': Math.ceil(categories.length / 2) } as CSSProperties}
            role="tablist"
            aria-label={label}
            onKeyDown={moveAmongTabs}
        >
            {categories.map(({ id, name, group, holds, picture, isEmpty, isIssued, keys }, i) => (
                <Fragment key={id}>
                    {group !== categories[i - 1]?.group && (
                        <div className="thumb-heading caption" aria-hidden="true">
                            {group}
                        </div>
                    )}
                    <button
                        type="button"
                        className="tile category"
                        aria-description={holds}
                        data-tip={holds ? `${name}: ${holds}` : name}
                        data-empty={isEmpty || undefined}
                        {...tabProps(id === open, () => onOpen(id))}
                    >
                        <span className="tile-picture">{picture}</span>
                        <Caption name={name} />
                        {isIssued && (
                            <span className="category-tag caption" aria-hidden="true">
                                Job
                            </span>
                        )}
                        {keys && isLocked(locked, keys) && (
                            <span className="category-lock">
                                <Icon name="locked" />
                            </span>
                        )}
                    </button>
                </Fragment>
            ))}
        </div>
    );
}
