import { memo, type ReactNode } from 'react';
import { Caption } from './Caption.js';
import type { Choice } from './Choices.js';
import type { Cell } from './grid-layout.js';

interface TileProps<Item extends Choice> {
    id: string;
    cell: Cell<Item>;
    /** How many tiles the grid has. */
    count: number;
    height: number;
    hasCaption: boolean;
    path: string | undefined;
    tip: string | undefined;
    isSelected: boolean;
    isDisabled: boolean | undefined;
    isPending: boolean | undefined;
    hasCursor: boolean;
    thumb(item: Item): ReactNode;
    handlers: {
        current: { setCursorId(id: string): void; pick(item: Item): void; onPoint?(item: Item): void };
    };
}

function TileBody<Item extends Choice>(props: TileProps<Item>) {
    const { cell, path, handlers } = props;
    const { item } = cell;
    return (
        // biome-ignore lint/a11y: the list box holds the focus and takes the keys
        <div
            id={props.id}
            className="tile"
            style={{ height: props.height }}
            role="option"
            aria-label={item.name}
            aria-description={[cell.heading, path].filter(Boolean).join(', ') || undefined}
            aria-selected={props.isSelected}
            aria-disabled={props.isDisabled || undefined}
            aria-busy={props.isPending || undefined}
            aria-setsize={props.count}
            aria-posinset={cell.index + 1}
            data-cursor={props.hasCursor || undefined}
            data-tip={props.tip}
            // The cursor comes at the press, which leaves the click's frame free for what is picked.
            onMouseDown={() => handlers.current.setCursorId(item.id)}
            onClick={() => handlers.current.pick(item)}
            onPointerEnter={() => handlers.current.onPoint?.(item)}
        >
            <div className="tile-picture">{props.thumb(item)}</div>
            {props.hasCaption && <Caption name={item.name} path={path} />}
        </div>
    );
}

/** One option of a `ThumbGrid`. A pick renders only the tiles that it changes. */
export const Tile = memo(TileBody) as typeof TileBody;
