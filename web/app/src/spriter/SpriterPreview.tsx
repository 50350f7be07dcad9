import {
    type Drawing,
    drawFacing,
    inkOf,
    Preview,
    PreviewButtons,
    type Spot,
    type View,
} from '@likeness/preview';
import { useMemo, useRef } from 'react';
import { OutfitChoices } from '../editor/Stage.js';
import { usePreviewProps, useStore } from '../store/index.js';
import { Panel } from '../widgets/index.js';
import { useAnswer } from './answers.js';
import { configOf, describeColor, fileOf, type Layer, layersAt, outlineOf, titleOf } from './layers.js';
import { setSpriterState, useSpriterState } from './spriter-state.js';

const readDrawing = (response: Response): Promise<Drawing> => response.json();

function Outline({ view, layer }: { view: View; layer: Layer }) {
    const path = outlineOf(view, layer);
    return (
        <svg className="layer-outline" aria-hidden="true">
            <g transform={`scale(${view.scale})`}>
                <path d={path} />
                <path d={path} />
            </g>
        </svg>
    );
}

function Readout({ layer, error }: { layer?: Layer; error?: string }) {
    const trials = useSpriterState('trials');
    const facing = useStore((state) => state.facing);
    if (error || !layer) {
        return (
            <p className="layer-card layer-card-idle" role="status" data-tone={error && 'error'}>
                {error ?? 'Click a pixel to name its layer, and again for the one beneath.'}
            </p>
        );
    }
    const facts = {
        File: fileOf(layer, trials),
        State: `"${layer.state}"`,
        Colour: describeColor(layer, true),
        ...(configOf(layer) && { Config: configOf(layer) }),
        Source: layer.source ?? 'Nowhere yet',
    };
    return (
        <div className="layer-card" role="status" aria-label="Picked layer">
            <h3>
                {titleOf(layer)}
                {!inkOf(drawFacing(layer.loaded, facing).picture) && ': not on this side'}
            </h3>
            <dl>
                {Object.entries(facts).map(([term, fact]) => (
                    <div key={term}>
                        <dt className="caption">{term}</dt>
                        <dd>{fact}</dd>
                    </div>
                ))}
            </dl>
        </div>
    );
}

/** The character with what is tried on, and without what is hidden. */
export function SpriterPreview({ layers }: { layers: readonly Layer[] }) {
    const preview = usePreviewProps();
    const character = useStore((state) => state.character);
    const slot = useStore((state) => state.slot);
    const trials = useSpriterState('trials');
    const hidden = useSpriterState('hidden');
    const wanted = useSpriterState('only');
    const picked = useSpriterState('picked');
    const only = layers.find(({ key }) => key === wanted)?.key;
    const isAltered = trials.length + hidden.length > 0 || only;
    const altered = useAnswer(
        `/api/fitting/preview?lights=${preview.lights ? 'on' : 'off'}`,
        isAltered ? JSON.stringify({ character, try_on: trials, hidden, only }) : undefined,
        readDrawing,
    );
    const drawing = useMemo(() => altered.value && { ...altered.value, slot }, [altered.value, slot]);
    const layer = layers.find(({ key }) => key === picked);
    const lastPlace = useRef('');
    const pick = (spot: Spot) => {
        const seen = layers.filter(({ key, role }) =>
            only ? key === only : role !== 'glow' && !hidden.includes(key),
        );
        const under = layersAt(seen, spot);
        const place = `${Object.values(spot.pixel ?? {})}`;
        const next = place === lastPlace.current ? under.findIndex(({ key }) => key === picked) + 1 : 0;
        lastPlace.current = place;
        setSpriterState({ picked: under[next % under.length]?.key });
    };
    return (
        <Panel title="Preview" className="spriter-preview">
            <div className="stage">
                <Preview
                    {...preview}
                    motif="scanner"
                    drawing={drawing ?? preview.drawing}
                    pending={altered.isPending || preview.pending}
                    onTap={pick}
                    overlay={(view) => layer && <Outline view={view} layer={layer} />}
                />
                <PreviewButtons {...preview} />
            </div>
            <OutfitChoices />
            <Readout layer={layer} error={altered.error} />
        </Panel>
    );
}
