import {
    type KeyboardEvent,
    type ReactNode,
    type Ref,
    useEffectEvent,
    useId,
    useImperativeHandle,
    useLayoutEffect,
    useMemo,
    useRef,
    useState,
} from 'react';
import { pathsOfNamesakes } from './Caption.js';
import type { Choice } from './Choices.js';
import { type Cell, cellAfterKey, GAP, type Group, layOut } from './grid-layout.js';
import { Tile } from './Tile.js';

const LEAST_COLUMNS = 3;

const idOf = ({ id }: Choice) => id;

export interface ThumbGridProps<Item extends Choice> {
    label: string;
    /** The same array until it changes. Ids are unique over all groups. */
    groups: readonly Group<Item>[];
    isSelected(item: Item): boolean;
    onPick(item: Item): void;
    /** Told of the item under the pointer or the keyboard, and of leaving. */
    onPoint?(item: Item | null): void;
    /** Called only for tiles in or near view. While it is the same function, unchanged tiles do not render again. */
    thumb(item: Item): ReactNode;
    tip?(item: Item): string | undefined;
    isDisabled?(item: Item): boolean;
    /** It is chosen, but the server has yet to say so. */
    isPending?(item: Item): boolean;
    /** What tells items of one name apart: by default their ids. The same function each time. */
    pathOf?(item: Item): string;
    /** Tiles stretch from this width to fill a row, unless `columns` is given. */
    tileWidth?: number;
    tileHeight?: number;
    columns?: number;
    hasCaptions?: boolean;
    /** Scrolling comes to rest on a whole row. */
    snaps?: boolean;
    empty?: string;
    className?: string;
    ref?: Ref<HTMLDivElement>;
}

/** A list box of thumbnails that renders only the rows near view. Its parent gives it a height. */
export function ThumbGrid<Item extends Choice>(props: ThumbGridProps<Item>) {
    const {
        groups,
        isSelected,
        isDisabled,
        onPoint,
        tileWidth = 104,
        tileHeight = 130,
        pathOf = idOf,
        hasCaptions = true,
    } = props;
    const id = useId();
    const scroller = useRef<HTMLDivElement>(null);
    useImperativeHandle(props.ref, () => scroller.current as HTMLDivElement, []);

    const [size, setSize] = useState({ width: 0, height: 0 });
    useLayoutEffect(() => {
        const element = scroller.current as HTMLDivElement;
        const measure = () => setSize({ width: element.clientWidth, height: element.clientHeight });
        const observer = new ResizeObserver(measure);
        measure();
        observer.observe(element);
        return () => observer.disconnect();
    }, []);

    const pitch = tileHeight + GAP;
    const columns =
        props.columns ?? Math.max(LEAST_COLUMNS, Math.floor((size.width + GAP) / (tileWidth + GAP)));
    const layout = useMemo(() => layOut(groups, columns, tileHeight), [groups, columns, tileHeight]);
    const paths = useMemo(() => pathsOfNamesakes(groups, pathOf), [groups, pathOf]);
    const [scrolledRows, setScrolledRows] = useState(0);
    const [cursorId, setCursorId] = useState<string>();
    const cursor =
        layout.cells.find(({ item }) => item.id === cursorId) ??
        layout.cells.find(({ item }) => isSelected(item)) ??
        layout.cells[0];

    const restingAt = (least: number) =>
        props.snaps ? (layout.rows.find(({ top }) => top >= least)?.top ?? least) : least;
    // The end of the scroll must be a place of rest too, which may take room after the last row.
    const end = layout.height - GAP - size.height;
    const scrollHeight = size.height + (end > 0 ? restingAt(end) : end);

    const reveal = (cell: Cell<Item> | undefined) => {
        const row = cell && layout.rows[cell.row];
        const element = scroller.current;
        if (row && element) {
            const resting = restingAt(row.bottom - GAP - element.clientHeight);
            element.scrollTop = Math.min(row.top, Math.max(element.scrollTop, resting));
            setScrolledRows(Math.floor(element.scrollTop / pitch));
        }
    };
    const revealCursor = useEffectEvent(() => reveal(cursor));
    // biome-ignore lint/correctness/useExhaustiveDependencies: a new layout is the cue, and so is the first measuring
    useLayoutEffect(() => revealCursor(), [layout, size.height > 0]);

    const pick = (item: Item) => {
        setCursorId(item.id);
        if (!isDisabled?.(item)) {
            props.onPick(item);
        }
    };
    const handlers = useRef({ setCursorId, pick, onPoint });
    useLayoutEffect(() => {
        handlers.current = { setCursorId, pick, onPoint };
    });
    const onKeyDown = (event: KeyboardEvent) => {
        if (!cursor || event.altKey || event.ctrlKey || event.metaKey) {
            return;
        }
        const next = cellAfterKey(layout, cursor, event.key, Math.max(1, Math.floor(size.height / pitch)));
        if (next) {
            event.preventDefault();
            setCursorId(next.item.id);
            reveal(next);
            onPoint?.(next.item);
        } else if (event.key === 'Enter' || event.key === ' ') {
            event.preventDefault();
            pick(cursor.item);
        }
    };

    const [from, to] = [(scrolledRows - 1) * pitch, (scrolledRows + 2) * pitch + size.height];
    const near = layout.rows.filter((row, i) => (row.bottom > from && row.top < to) || i === cursor?.row);
    return (
        <div className={`thumb-grid ${props.className ?? ''}`}>
            <div
                ref={scroller}
                className="thumb-scroller"
                role="listbox"
                tabIndex={0}
                aria-label={props.label}
                aria-activedescendant={cursor && `${id}-${cursor.index}`}
                data-snaps={props.snaps}
                onScroll={({ currentTarget }) => setScrolledRows(Math.floor(currentTarget.scrollTop / pitch))}
                onKeyDown={onKeyDown}
                onFocus={({ currentTarget }) =>
                    cursor && currentTarget.matches(':focus-visible') && onPoint?.(cursor.item)
                }
                onBlur={() => onPoint?.(null)}
                onPointerLeave={() => onPoint?.(null)}
            >
                <div style={{ height: Math.max(0, scrollHeight) }} />
                {(size.width ? near : []).map(({ top, heading, cells }) => (
                    <div
                        key={top}
                        className="thumb-row"
                        style={{ top, gridTemplateColumns: `repeat(${columns}, minmax(0, 1fr))` }}
                    >
                        {heading && (
                            <div className="thumb-heading caption" aria-hidden="true">
                                {heading}
                            </div>
                        )}
                        {cells.map((cell) => (
                            <Tile<Item>
                                key={cell.item.id}
                                id={`${id}-${cell.index}`}
                                cell={cell}
                                count={layout.cells.length}
                                height={tileHeight}
                                hasCaption={hasCaptions}
                                path={paths.get(cell.item)}
                                tip={props.tip ? props.tip(cell.item) : cell.item.name}
                                isSelected={isSelected(cell.item)}
                                isDisabled={isDisabled?.(cell.item)}
                                isPending={props.isPending?.(cell.item)}
                                hasCursor={cell === cursor}
                                thumb={props.thumb}
                                handlers={handlers}
                            />
                        ))}
                    </div>
                ))}
            </div>
            {!cursor && (
                <p className="thumb-empty" role="status">
                    {props.empty ?? 'Nothing matches.'}
                </p>
            )}
        </div>
    );
}
