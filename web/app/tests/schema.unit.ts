import assert from 'node:assert/strict';
import { test } from 'node:test';
import { faultsOf } from './schema.js';

test('the schema refuses what the protocol does not have', () => {
    const change = (slot: unknown) => ({ action: 'change_slot', params: { slot }, character_slot: 1 });
    assert.deepEqual(faultsOf('update', { ack: 1, slot: 2 }), []);
    assert.notDeepEqual(faultsOf('update', { akc: 1 }), []);
    assert.notDeepEqual(faultsOf('update', { view: { species: 'moth' } }), []);
    assert.deepEqual(faultsOf('message', change(2)), []);
    assert.notDeepEqual(faultsOf('message', change('Head')), []);
});
