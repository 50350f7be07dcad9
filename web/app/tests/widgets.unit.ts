import assert from 'node:assert/strict';
import { test } from 'node:test';
import { pathsOfNamesakes } from '../src/widgets/Caption.js';
import { type Cell, cellAfterKey, layOut } from '../src/widgets/grid-layout.js';
import { matching } from '../src/widgets/search.js';

test('a search takes words in any order, case or accents, and lists names before names in the code', () => {
    const items = [
        { id: '/obj/item/top_hat', name: 'Opera topper', aliases: ['stovepipe'] },
        { id: 'beret', name: 'Painter’s béret' },
        { id: 'hard', name: 'Hard hat' },
    ];
    const found = (query: string) => matching(items, query).map(({ name }) => name);
    assert.deepEqual(found(" BERET painter's "), ['Painter’s béret']);
    assert.deepEqual(found('hat'), ['Hard hat', 'Opera topper']);
    for (const query of ['tophat', 'stovepipe', '\\obj\\item\\top_hat']) {
        assert.deepEqual(found(query), ['Opera topper']);
    }
    assert.deepEqual(found('hard beret'), []);
    assert.equal(matching(items, ' '), items);
});

test('only tiles that share a name show their paths, from where those part', () => {
    const items = [
        { id: '/head/bio', name: 'Hood' },
        { id: '/head/bio/virology', name: 'hood' },
        { id: '/head/cap', name: 'Cap' },
    ];
    assert.deepEqual([...pathsOfNamesakes([{ items }], ({ id }) => id).values()], ['bio', 'bio/virology']);
});

test('keys move over headings and short rows, and stop at the ends', () => {
    const layout = layOut([{ items: [...'abcd'] }, { heading: 'More', items: [...'efg'] }], 3, 100);
    assert.deepEqual(
        layout.rows.map(({ tilesTop }) => tilesTop),
        [0, 106, 240],
    );
    const after = (from: string, key: string) =>
        cellAfterKey(layout, layout.cells.find(({ item }) => item === from) as Cell<string>, key, 2)?.item;
    for (const [from, key, to] of [
        ['c', 'ArrowDown', 'd'],
        ['d', 'ArrowRight', 'e'],
        ['a', 'ArrowLeft', 'a'],
        ['b', 'PageDown', 'f'],
        ['g', 'ArrowDown', 'g'],
        ['b', 'End', 'g'],
        ['b', 'x', undefined],
    ] as const) {
        assert.equal(after(from, key), to, `${key} from ${from}`);
    }
});
