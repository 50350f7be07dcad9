// What the server says that a character cannot choose: `choices` of docs/protocol.md.
import type { Choices, Entry, Refusal } from './protocol.js';

const indexes = new WeakMap<readonly Refusal[], Map<string, Refusal>>();

export function refusalOf(refusals: readonly Refusal[] | undefined, id: string): Refusal | undefined {
    if (refusals && !indexes.has(refusals)) {
        indexes.set(refusals, new Map(refusals.flatMap((one) => one.ids.map((each) => [each, one]))));
    }
    return refusals && indexes.get(refusals)?.get(id);
}

/** Why an entry of a kind, such as `hair` or `clothing`, cannot be chosen. Undefined if it can. */
export function whyNot(choices: Choices, kind: string, entry: Entry): string | undefined {
    return choices.slots[entry.slot ?? ''] ?? refusalOf(choices.entries[kind], entry.id)?.why;
}
