// Where a grid's tiles and headings lie, and where a key moves among them.

export const GAP = 6;
export const HEADING_HEIGHT = 28;

export interface Group<Item> {
    heading?: string;
    items: readonly Item[];
}

export interface Cell<Item> {
    item: Item;
    heading: string | undefined;
    /** Its place among all cells. */
    index: number;
    row: number;
    column: number;
}

export interface Row<Item> {
    top: number;
    /** A group's first row has its heading above its tiles. */
    heading: string | undefined;
    tilesTop: number;
    bottom: number;
    cells: Cell<Item>[];
}

export interface Layout<Item> {
    rows: Row<Item>[];
    cells: Cell<Item>[];
    height: number;
}

export function layOut<Item>(
    groups: readonly Group<Item>[],
    columns: number,
    tileHeight: number,
): Layout<Item> {
    const layout: Layout<Item> = { rows: [], cells: [], height: 0 };
    for (const { heading, items } of groups) {
        for (let first = 0; first < items.length; first += columns) {
            const cells = items.slice(first, first + columns).map((item, column) => ({
                item,
                heading,
                index: layout.cells.length + column,
                row: layout.rows.length,
                column,
            }));
            const own = first === 0 ? heading : undefined;
            const top = layout.height;
            const tilesTop = top + (own ? HEADING_HEIGHT : 0);
            layout.height = tilesTop + tileHeight + GAP;
            layout.rows.push({ top, heading: own, tilesTop, bottom: layout.height, cells });
            layout.cells.push(...cells);
        }
    }
    return layout;
}

/** Undefined for a key that does not move. */
export function cellAfterKey<Item>(
    { rows, cells }: Layout<Item>,
    from: Cell<Item>,
    key: string,
    pageRows: number,
): Cell<Item> | undefined {
    const down = (count: number) => {
        const row = rows[Math.max(0, Math.min(rows.length - 1, from.row + count))]?.cells;
        return row?.[from.column] ?? row?.at(-1);
    };
    const moves: Record<string, Cell<Item> | undefined> = {
        ArrowLeft: cells[from.index - 1] ?? from,
        ArrowRight: cells[from.index + 1] ?? from,
        ArrowUp: down(-1),
        ArrowDown: down(1),
        PageUp: down(-pageRows),
        PageDown: down(pageRows),
        Home: cells[0],
        End: cells.at(-1),
    };
    return moves[key];
}
