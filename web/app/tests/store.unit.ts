import assert from 'node:assert/strict';
import { test } from 'node:test';
import { History, Step } from '../src/store/history.js';
import { merged, patchBetween } from '../src/store/patches.js';
import { Queue } from '../src/store/queue.js';

/** A queue whose jobs each set a name, with the names that it has sent. */
function queueOfNames() {
    const sent: string[] = [];
    const queue = new Queue((edit) => {
        sent.push(`${edit.seq} ${edit.action === 'change' && edit.params.patch.real_name}`);
    });
    const add = (real_name: string, gesture?: string) => {
        const answer = queue.add({
            make: () => ({ action: 'change', params: { patch: { real_name } } }),
            gesture,
        });
        queue.advance();
        return answer;
    };
    return { queue, sent, add };
}

test('edits go one at a time, and of a gesture only the latest waits', () => {
    const { queue, sent, add } = queueOfNames();
    for (const name of ['A', 'Ad', 'Ada']) {
        add(name, 'typing');
    }
    assert.deepEqual(sent, ['1 A']);
    queue.hear({ applied: 1 }, false);
    queue.advance();
    assert.deepEqual(sent, ['1 A', '2 Ada']);
});

test('an edit is kept until it is on disk, and sent again if a crash has lost it', () => {
    const { queue, sent, add } = queueOfNames();
    add('Ada');
    queue.hear({ applied: 1 }, false);
    assert.deepEqual([queue.pending().length, queue.isUnsaved], [0, true]);
    queue.hear({ applied: 0, ack: 0 }, true);
    assert.deepEqual([sent, queue.pending().length], [['1 Ada', '1 Ada'], 1]);
    queue.hear({ applied: 1, ack: 1 }, false);
    assert.equal(queue.isUnsaved, false);
});

test('an edit that the server would hang up on is refused without being sent', async () => {
    const { queue, sent, add } = queueOfNames();
    const { refused } = await add('é'.repeat(300_000));
    assert.match(refused?.message ?? '', /511 KiB/);
    assert.deepEqual([sent, queue.isUnsaved], [[], false]);
});

test('a gesture is one step, and the history keeps the last 200', () => {
    const history = new History();
    const drag = history.record(new Step(1, {}, 'drag'));
    assert.equal(history.record(new Step(1, {}, 'drag')), drag);
    for (let i = 0; i < 200; i++) {
        history.record(new Step(1, {}));
    }
    assert.deepEqual([history.stacks.undo.length, history.stacks.undo.includes(drag)], [200, false]);
});

test('a step that changes nothing gives back what could be redone', () => {
    const history = new History();
    const undone = new Step(1, {});
    history.stacks.redo = [undone];
    const idle = history.record(new Step(1, {}));
    assert.equal(history.stacks.redo.length, 0);
    history.dropIfEmpty(idle);
    assert.deepEqual(history.stacks, { undo: [], redo: [undone] });
});

test('the patch between two characters names only what differs, and turns one into the other', () => {
    const from = { species: 'moth', job: 'chef', loadout_list: { cap: {}, scarf: { greyscale: '#112233' } } };
    const to = { species: 'moth', loadout_list: { scarf: { greyscale: '#445566' } }, all_quirks: ['Tinted'] };
    const patch = patchBetween(from, to);
    assert.deepEqual(patch, {
        job: null,
        loadout_list: { cap: null, scarf: { greyscale: '#445566' } },
        all_quirks: ['Tinted'],
    });
    assert.deepEqual(merged(from, patch), to);
});
