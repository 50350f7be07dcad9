import { type ReactNode, useMemo, useRef, useState } from 'react';
import { layOut } from '../../widgets/grid-layout.js';
import { type Group, Icon, matching, SearchBox, ThumbGrid } from '../../widgets/index.js';
import { Flyout, type FlyoutProps } from './Flyout.js';
import { PickerTip } from './PickerTip.js';
import { usePickerHover } from './use-hover.js';

const LEAST_HEIGHT = 136;
const SHAPES = {
    tiles: { columns: 4, tileHeight: 88 },
    rows: { columns: 1, tileHeight: 44 },
};

export interface Option {
    id: string;
    title: string;
    /** Said after the title. */
    note?: string;
    badge?: string;
    isInstalled: boolean;
    isRecolorable?: boolean;
    /** Why it cannot be picked. */
    whyNot?: string;
}

export interface PickerProps<Item extends Option> extends FlyoutProps {
    /** The same array until it changes. */
    groups: readonly Group<Item>[];
    shape?: keyof typeof SHAPES;
    thumb(item: Item): ReactNode;
    /** Never told of what is installed or disabled: null stands for those too. */
    onTry?(item: Item | null): void;
    onPick(item: Item): void;
}

/** A flyout of choices, which are tried on as they are pointed at. */
export function Picker<Item extends Option>(props: PickerProps<Item>) {
    const { groups, shape = 'tiles', title, onClose } = props;
    const { columns, tileHeight } = SHAPES[shape];
    const grid = useRef<HTMLDivElement>(null);
    const search = useRef<HTMLInputElement>(null);
    const [query, setQuery] = useState('');
    const shown = useMemo(() => {
        const named = (item: Item) => {
            const name = [item.title, item.note, item.whyNot, item.isInstalled && 'installed']
                .filter(Boolean)
                .join(', ');
            return { ...item, name };
        };
        return groups.map(({ heading, items }) => ({
            heading,
            items: matching(items.map(named), query, (item) => item.title),
        }));
    }, [groups, query]);

    const optionOf = (id: string | null) =>
        groups.flatMap(({ items }) => items).find((item) => item.id === id);
    const hover = usePickerHover(grid, (id) => {
        const item = optionOf(id);
        props.onTry?.(item && !item.isInstalled && !item.whyNot ? item : null);
    });
    const pointed = optionOf(hover.pointed);
    const tilesHeight = useMemo(
        () => layOut(groups, columns, tileHeight).height,
        [groups, columns, tileHeight],
    );
    return (
        <Flyout {...props} firstRef={grid} contentHeight={Math.max(tilesHeight, LEAST_HEIGHT)}>
            <SearchBox
                ref={search}
                label={`Search: ${title}`}
                value={query}
                onChange={setQuery}
                onLeave={() => grid.current?.focus()}
            />
            {/* biome-ignore lint/a11y: it only passes the list box's typing to the search */}
            <div
                className="picker"
                data-shape={shape}
                onKeyDown={({ key, ctrlKey, metaKey }) =>
                    /^\S$/.test(key) && !ctrlKey && !metaKey && search.current?.focus()
                }
            >
                <ThumbGrid
                    ref={grid}
                    label={title}
                    groups={shown}
                    columns={columns}
                    tileHeight={tileHeight}
                    hasCaptions={false}
                    snaps
                    tip={() => undefined}
                    isSelected={(item) => item.isInstalled}
                    isDisabled={(item) => Boolean(item.whyNot)}
                    onPoint={(item) => hover.onPoint(item?.id ?? null)}
                    onPick={(item) => {
                        if (!item.isInstalled) {
                            props.onPick(item);
                        }
                        onClose();
                    }}
                    thumb={(item) => (
                        <div className="option" data-option={item.id}>
                            <span className="option-art">{props.thumb(item)}</span>
                            <span className="option-title">{item.title}</span>
                            {item.badge && <span className="option-badge">{item.badge}</span>}
                            {item.isRecolorable && (
                                <span className="option-mark" data-mark="palette">
                                    <Icon name="palette" />
                                </span>
                            )}
                            {item.isInstalled && (
                                <span className="option-mark" data-mark="check">
                                    <Icon name="check" />
                                </span>
                            )}
                        </div>
                    )}
                />
            </div>
            {pointed && (shape === 'tiles' || pointed.whyNot) && <PickerTip grid={grid} option={pointed} />}
        </Flyout>
    );
}
