import { useEffect, useMemo, useRef, useState } from 'react';
import { StockThumb } from '../editor/Thumb.js';
import { type Catalogue, type CharacterView, useCatalogue, useStore } from '../store/index.js';
import { Button, Choices, Icon, matching, SearchBox, Switch, ThumbGrid, Warnings } from '../widgets/index.js';
import { useAnswer } from './answers.js';
import { type SpriterState, setSpriterState, type Trial, useSpriterState } from './spriter-state.js';

const SCALES = ['1', '2', '3', '4'].map((id) => ({ id, name: `${id}×` }));
const SMALL = { row: 15.5, zoom: { tile: 2, category: 2 } };
/** The catalogue's lists, and the wardrobe's names for what is in them. */
const KINDS = {
    clothing: 'clothing',
    hair: 'hair',
    facial_hair: 'facial_hair',
    parts: 'part',
    underwear: 'underwear',
    markings: 'marking',
    held: 'held',
    jobs: 'job',
    brands: 'brand',
    finishes: 'finish',
} as const;

interface Item {
    id: string;
    name: string;
    aliases?: string[];
    /** What the route is asked for. */
    order: { kind: string; id: string } | { try_on: Trial[] };
}

function itemsOf(catalogue: Catalogue): Item[] {
    return Object.entries(KINDS).flatMap(([list, kind]) =>
        catalogue[list as keyof typeof KINDS].map(({ id, name, aliases }) => ({
            id: `${kind}/${id}`,
            name,
            aliases,
            order: { kind, id },
        })),
    );
}

/** What is tried on, then what is worn, outermost first. */
function atHand(all: readonly Item[], catalogue: Catalogue, view: CharacterView, trials: readonly Trial[]) {
    const worn = catalogue.slots.map(({ id, kind }) => `${kind}/${view.slots[id]?.shown}`).reverse();
    return [
        ...trials
            .toReversed()
            .map((trial) => ({ id: trial.slot, name: trial.state, order: { try_on: [trial] } })),
        ...all.filter(({ id }) => worn.includes(id)).sort((a, b) => worn.indexOf(a.id) - worn.indexOf(b.id)),
    ];
}

const readPicture = async (response: Response) => URL.createObjectURL(await response.blob());

function ItemThumb({ order }: Item) {
    return 'kind' in order ? <StockThumb {...order} framing={SMALL} /> : <Icon name="grid" />;
}

export function Lineup() {
    const catalogue = useCatalogue();
    const view = useStore((state) => state.view);
    const trials = useSpriterState('trials');
    const settings = useSpriterState('lineup');
    const set = (change: Partial<SpriterState['lineup']>) =>
        setSpriterState({ lineup: { ...settings, ...change } });
    const [query, setQuery] = useState('');
    const [fits, setFits] = useState(true);
    const grid = useRef<HTMLDivElement>(null);
    const all = useMemo(() => itemsOf(catalogue), [catalogue]);
    const near: Item[] = useMemo(() => atHand(all, catalogue, view, trials), [all, catalogue, view, trials]);
    const groups = useMemo(() => [{ items: query.trim() ? matching(all, query) : near }], [all, near, query]);
    const isChosen = ({ id }: Item) => id === settings.item;
    const item = near.find(isChosen) ?? all.find(isChosen) ?? near[0] ?? all[0];
    const { value, error, isPending } = useAnswer(
        `/api/lineup?scale=${settings.scale}&feminine=${settings.isFeminine}`,
        item && JSON.stringify(item.order),
        readPicture,
    );
    useEffect(() => () => URL.revokeObjectURL(value ?? ''), [value]);
    const canSave = value && !error && !isPending;
    const save = () =>
        Object.assign(document.createElement('a'), {
            href: value,
            download: `${item?.name} line-up.png`,
        }).click();
    return (
        <>
            <div className="tool-line">
                <SearchBox
                    label="Search all items"
                    value={query}
                    onChange={setQuery}
                    onLeave={() => grid.current?.focus()}
                />
                <Switch
                    label="Feminine"
                    isOn={settings.isFeminine}
                    onChange={(isFeminine) => set({ isFeminine })}
                />
                <Switch label="Fit" isOn={fits} onChange={setFits} />
                <Choices
                    label="Scale"
                    options={SCALES}
                    value={settings.scale}
                    onChange={({ id }) => set({ scale: id })}
                />
                <Button
                    icon="download"
                    tone="primary"
                    aria-disabled={!canSave}
                    onClick={() => canSave && save()}
                >
                    Save PNG
                </Button>
            </div>
            <div className="lineup-area">
                <ThumbGrid
                    ref={grid}
                    label="Items"
                    groups={groups}
                    columns={1}
                    tileHeight={100}
                    empty={query.trim() ? undefined : 'Search for an item.'}
                    isSelected={({ id }) => id === item?.id}
                    tip={({ name, order }) => ('id' in order ? `${name}\n${order.id}` : name)}
                    thumb={(each) => <ItemThumb {...each} />}
                    onPick={({ id }) => set({ item: id })}
                />
                <section
                    className="poster"
                    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
                    tabIndex={0}
                    aria-label="Line-up"
                    aria-busy={isPending}
                    data-fits={fits}
                >
                    <Warnings messages={error ? [error] : []} />
                    {value && !error && <img src={value} alt={`${item?.name} on every species`} />}
                </section>
            </div>
        </>
    );
}
