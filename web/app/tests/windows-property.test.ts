// Two windows edit, undo and change save slots at random, while their links break and the server is killed. Each edits
// a preference of its own, so what every save slot must hold does not depend on the order in which they reconnect.
import { expect } from './fixture.js';
import { test, type Window } from './windows.js';

const SLOTS = [1, 2, 3];
const STEPS = Number(process.env.LIKENESS_STEPS ?? 70);
const OUTFITS = ['job', 'loadout', 'underwear', 'naked'];

interface Change {
    slot: number;
    value: string;
}

/** What one window has done, as its player would remember it. */
class Model {
    slot = 1;
    undo: Change[] = [];
    redo: Change[] = [];

    constructor(
        readonly tab: Window,
        readonly values: Record<number, string>,
        readonly control: {
            pick(roll: number, old: string): string;
            set(value: string): Promise<void>;
            shows(value: string): Promise<void>;
        },
    ) {}

    #apply({ slot, value }: Change): Change {
        const inverse = { slot, value: this.values[slot] as string };
        this.values[slot] = value;
        this.slot = slot;
        return inverse;
    }

    async edit(roll: number): Promise<void> {
        const value = this.control.pick(roll, this.values[this.slot] as string);
        await this.control.set(value);
        this.undo.push(this.#apply({ slot: this.slot, value }));
        this.redo = [];
    }

    async travel(direction: 'undo' | 'redo'): Promise<void> {
        const change = this[direction].pop();
        if (change) {
            await this.tab.button(direction === 'undo' ? 'Undo' : 'Redo').click();
            this[direction === 'undo' ? 'redo' : 'undo'].push(this.#apply(change));
        }
    }

    async checkScreen(): Promise<void> {
        await expect(this.tab.slotInUse).toHaveAttribute('data-slot', `${this.slot}`);
        await this.control.shows(this.values[this.slot] as string);
    }
}

for (const [wardrobe, seed] of [
    ['built-in', 1],
    ['game', 2],
] as const) {
    test.describe(`with the ${wardrobe} wardrobe`, () => {
        test.use({ wardrobe });

        test('every edit is in the character that was on screen, and nothing else moves', async ({
            player,
        }) => {
            let state = Number(process.env.LIKENESS_SEED ?? 0) + seed;
            const below = (count: number) => {
                state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
                return (state >>> 8) % count;
            };
            const start = (slot: number) => ({
                character: 1,
                real_name: `Crew ${slot}`,
                preview_pref: 'job',
                age: slot,
            });
            const first = await player.open(...SLOTS.map(start));
            const second = await player.open();
            const outfit = (value: string) =>
                second.page.getByRole('radio', { name: new RegExp(`^${value}$`, 'i') });
            const names = new Model(first, Object.fromEntries(SLOTS.map((slot) => [slot, `Crew ${slot}`])), {
                pick: (roll) => `Name ${roll}`,
                set: (value) => first.name.click().then(() => first.name.fill(value)),
                shows: (value) => expect(first.name).toHaveValue(value),
            });
            const outfits = new Model(second, Object.fromEntries(SLOTS.map((slot) => [slot, 'job'])), {
                pick: (roll, old) => OUTFITS.filter((each) => each !== old)[roll % 3] as string,
                set: (value) => outfit(value).click(),
                shows: (value) => expect(outfit(value)).toBeChecked(),
            });
            const checkSaves = async () => {
                for (const { tab } of [names, outfits]) {
                    tab.relay.mend();
                }
                await second.saved();
                for (const slot of SLOTS) {
                    const edited = { real_name: names.values[slot], preview_pref: outfits.values[slot] };
                    expect(await first.saved(slot)).toEqual({ ...start(slot), ...edited });
                }
            };

            for (let step = 0; step < STEPS; step++) {
                const model = below(2) ? names : outfits;
                const { tab } = model;
                const edit = () => model.edit(below(1e6));
                const undo = () => model.travel('undo');
                const changeSlot = () => {
                    model.slot = 1 + below(SLOTS.length);
                    return tab.slot(model.slot).click();
                };
                const moves = [
                    ...[edit, edit, edit, edit, undo, undo, undo, changeSlot, changeSlot, changeSlot],
                    () => model.travel('redo'),
                    () => tab.relay.cut(),
                    () => tab.relay.deafen(),
                    () => tab.relay.mend(),
                    () => tab.relay.mend(),
                    () => (below(2) ? player.restart() : checkSaves()),
                ];
                await moves[below(moves.length)]?.();
                await model.checkScreen();
            }
            await checkSaves();
            await names.checkScreen();
            await outfits.checkScreen();
        });
    });
}
