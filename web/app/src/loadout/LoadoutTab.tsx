import { useEffect, useMemo, useState } from 'react';
import { Categories, type Category, categoryOf } from '../editor/Categories.js';
import { ColorBar } from '../editor/ColorBar.js';
import { EntryPanel } from '../editor/EntryPanel.js';
import { bodyPaint, type EntryList, slotPaint } from '../editor/entry-lists.js';
import { HiddenHint } from '../editor/HiddenHint.js';
import { keysOf } from '../editor/locks.js';
import { DrawingWarnings, OutfitChoices, Stage } from '../editor/Stage.js';
import { change, characterKey, entryById, type Slot, useCatalogue, useStore } from '../store/index.js';
import { Button, Panel } from '../widgets/index.js';
import { atWork, listsOf, rememberColors, takingOff, wearing } from './equipment.js';
import { SkinMenu } from './SkinMenu.js';

/** The job has no slot, and all clothing is one preference. */
function lockOf(slot: Slot | undefined): string[] {
    return slot ? (slot.key ? keysOf(slot) : ['loadout_list']) : ['job'];
}

function ItemColors({ slot }: { slot: Slot }) {
    const catalogue = useCatalogue();
    const view = useStore((state) => state.view);
    const id = view.slots[slot.id]?.id;
    const takesColors = id && (slot.color_key || !slot.key);
    return (
        <ColorBar
            paint={
                takesColors ? slotPaint(catalogue, slot, view, (own) => wearing(slot, id, own)) : undefined
            }
            idle={id ? 'This one cannot be recoloured.' : 'Choose one to colour it.'}
        >
            {!slot.key && (
                <SkinMenu item={entryById(catalogue.clothing, id)} skin={view.slots[slot.id]?.skin} />
            )}
            <HiddenHint slot={slot} />
        </ColorBar>
    );
}

export function LoadoutTab() {
    const catalogue = useCatalogue();
    const view = useStore((state) => state.view);
    const lists = useMemo(() => listsOf(catalogue), [catalogue]);
    const [wanted, setWanted] = useState('uniform');
    // Opening a category ends a search, but picking one of its matches does not.
    const [visit, setVisit] = useState(0);
    const list = lists.find(({ id }) => id === wanted) ?? lists[0];
    const slotOf = (each?: EntryList) => catalogue.slots.find(({ id }) => id === each?.id);
    const slot = slotOf(list);
    const character = useStore(characterKey);
    useEffect(() => rememberColors(character, view), [character, view]);

    const categories = lists.map((each): Category => {
        const entry = entryById(each.entries, each.chosen(view) ?? view.slots[each.id]?.shown);
        const isIssued = Boolean(entry && !each.chosen(view));
        const category = categoryOf(each, entry, isIssued ? atWork(view.job) : undefined);
        return { ...category, isIssued, keys: lockOf(slotOf(each)) };
    });
    const own = lists.flatMap((each) => (view.slots[each.id]?.chosen && slotOf(each)) || []);
    return (
        <div className="loadout-tab staged">
            <Panel
                title="Outfit"
                className="loadout-panel"
                tools={
                    <>
                        <span className="caption">{own.length} of your own</span>
                        <Button
                            icon="trash"
                            label="Take them all off"
                            aria-disabled={!own.length}
                            onClick={() => own.length && change(takingOff(own, view))}
                        />
                    </>
                }
            >
                <div className="loadout-layout">
                    <Stage motif="mirror" />
                    <OutfitChoices />
                    <Categories
                        label="Slots"
                        categories={categories}
                        open={list?.id ?? ''}
                        onOpen={(id) => {
                            setWanted(id);
                            setVisit(visit + 1);
                        }}
                    />
                </div>
                <DrawingWarnings />
            </Panel>
            {list && (
                <EntryPanel
                    key={visit}
                    list={list}
                    otherLists={lists}
                    onPicked={({ id }) => setWanted(id)}
                    lockKeys={lockOf(slot)}
                >
                    {slot ? (
                        <ItemColors slot={slot} />
                    ) : (
                        <ColorBar
                            paint={bodyPaint(catalogue, view)}
                            idle="The job issues whatever you have not chosen yourself."
                        />
                    )}
                </EntryPanel>
            )}
        </div>
    );
}
