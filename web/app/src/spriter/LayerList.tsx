import { cropped, drawFacing, FACINGS, inkOf, PixelCanvas } from '@likeness/preview';
import { type KeyboardEvent, useEffect, useMemo, useRef } from 'react';
import { useStore } from '../store/index.js';
import { Button, Swatch, Warnings } from '../widgets/index.js';
import type { Answer } from './answers.js';
import { colorsOf, describeColor, fileOf, type Inspection, type Layer, titleOf } from './layers.js';
import { setSpriterState, useSpriterState } from './spriter-state.js';

const THUMB_SIZE = 40;
const LARGEST_THUMB_SCALE = 4;

/** The side that is seen or, if it has nothing there, one that it shows on. */
function LayerThumb({ layer: { loaded } }: { layer: Layer }) {
    const facing = useStore((state) => state.facing);
    const found = useMemo(() => {
        for (const side of [facing, ...FACINGS]) {
            const { picture } = drawFacing(loaded, side);
            const ink = inkOf(picture);
            if (ink) {
                return { pixels: cropped(picture, ink), isElsewhere: side !== facing };
            }
        }
        return undefined;
    }, [loaded, facing]);
    const fit = found ? THUMB_SIZE / Math.max(found.pixels.width, found.pixels.height) : 1;
    return (
        <span className="layer-thumb" data-elsewhere={found?.isElsewhere}>
            {found && (
                <PixelCanvas
                    pixels={found.pixels}
                    scale={Math.min(Math.floor(fit) || fit, LARGEST_THUMB_SCALE)}
                />
            )}
        </span>
    );
}

/** The list is one stop for Tab: arrows go among its rows and their buttons. */
function moveAmongButtons(event: KeyboardEvent<HTMLElement>): void {
    const buttons = [...event.currentTarget.querySelectorAll('button')];
    const at = buttons.indexOf(event.target as HTMLButtonElement);
    const column = at % 3;
    const places: Record<string, number> = {
        ArrowUp: at - 3,
        ArrowDown: at + 3,
        ArrowLeft: column > 0 ? at - 1 : at,
        ArrowRight: column < 2 ? at + 1 : at,
        Home: column,
        End: buttons.length - 3 + column,
    };
    if (event.key in places && !event.altKey) {
        event.preventDefault();
        buttons[places[event.key] ?? at]?.focus();
    }
}

function Row({ layer, isStop, only }: { layer: Layer; isStop: boolean; only?: string }) {
    const hidden = useSpriterState('hidden');
    const trials = useSpriterState('trials');
    const { key } = layer;
    const isPicked = useSpriterState('picked') === key;
    const isHidden = hidden.includes(key);
    const title = titleOf(layer);
    const file = fileOf(layer, trials);
    const colors = colorsOf(layer);
    const row = useRef<HTMLLIElement>(null);
    useEffect(() => {
        // On a phone the whole page would scroll, away from the pixel that was tapped.
        const list = row.current?.parentElement;
        if (isPicked && list && list.scrollHeight > list.clientHeight) {
            row.current?.scrollIntoView({ block: 'nearest' });
        }
    }, [isPicked]);
    const pick = () => setSpriterState({ picked: key });
    return (
        <li ref={row} className="layer" data-picked={isPicked} data-unseen={only ? only !== key : isHidden}>
            <button
                type="button"
                className="layer-facts"
                tabIndex={isStop ? 0 : -1}
                aria-current={isPicked}
                onClick={pick}
                onFocus={pick}
            >
                <LayerThumb layer={layer} />
                <span className="layer-name">{title}</span>
                <span className="layer-state">"{layer.state}"</span>
                <span className="layer-file">
                    <bdi>{file}</bdi>
                </span>
                <span className="layer-color" data-plain={colors.length > 0}>
                    {colors.length > 0 && <Swatch colors={colors} />}
                    {describeColor(layer, false)}
                </span>
                <span className="layer-depth">layer {layer.layer}</span>
            </button>
            <Button
                icon={isHidden ? 'hidden' : 'eye'}
                label={`Hide ${title}`}
                tone="quiet"
                tabIndex={-1}
                aria-pressed={isHidden}
                onClick={() =>
                    setSpriterState({
                        hidden: isHidden ? hidden.filter((each) => each !== key) : [...hidden, key],
                    })
                }
            />
            <Button
                icon="target"
                label={`Isolate ${title}`}
                tone="quiet"
                tabIndex={-1}
                aria-pressed={only === key}
                onClick={() => setSpriterState({ only: only === key ? undefined : key })}
            />
        </li>
    );
}

export function LayerList({ inspection }: { inspection: Answer<Inspection> }) {
    const { layers = [], warnings = [] } = inspection.value ?? {};
    const hidden = useSpriterState('hidden');
    const picked = useSpriterState('picked');
    const wanted = useSpriterState('only');
    const only = layers.find(({ key }) => key === wanted)?.key;
    const stop = layers.find(({ key }) => key === picked) ?? layers[0];
    const shown = layers.filter(({ key }) => (only ? key === only : !hidden.includes(key))).length;
    const counts = new Map<string, number>();
    return (
        <>
            <div className="tool-line">
                <span className="caption">
                    {shown < layers.length && `${shown} of `}
                    {layers.length} layers, from the top down
                </span>
                <Button
                    icon="eye"
                    aria-disabled={shown === layers.length}
                    onClick={() => setSpriterState({ hidden: [], only: undefined })}
                >
                    Show all
                </Button>
            </div>
            <Warnings messages={[inspection.error ?? [], warnings].flat()} />
            {/* biome-ignore lint/a11y/noNoninteractiveElementInteractions: the keys come from its buttons */}
            <ul className="layers" aria-label="Layers" onKeyDown={moveAmongButtons}>
                {layers.map((layer) => {
                    counts.set(layer.key, (counts.get(layer.key) ?? 0) + 1);
                    const key = `${layer.key} ${counts.get(layer.key)}`;
                    return <Row key={key} layer={layer} isStop={layer === stop} only={only} />;
                })}
            </ul>
        </>
    );
}
