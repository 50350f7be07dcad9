import { ColorBar } from '../editor/ColorBar.js';
import { EntryPanel } from '../editor/EntryPanel.js';
import { slotPaint } from '../editor/entry-lists.js';
import { HiddenHint } from '../editor/HiddenHint.js';
import { type Paint, storedAt } from '../editor/paints.js';
import { type Catalogue, type CharacterView, change, useCatalogue, useStore } from '../store/index.js';
import { Switch } from '../widgets/index.js';
import type { Feature } from './features.js';

function gradientPaint(
    catalogue: Catalogue,
    { slot, list }: Feature,
    view: CharacterView,
): Paint | undefined {
    const { gradient_color: color, own_gradient_color: own } = view.slots[slot.id] ?? {};
    const key = slot.gradient_color_key;
    return color && key
        ? { id: list.id, colors: [color], own, swatches: catalogue.swatches.hair, patch: storedAt(key) }
        : undefined;
}

export function FeatureEditor({ feature }: { feature: Feature }) {
    const catalogue = useCatalogue();
    const view = useStore((state) => state.view);
    const { list, slot, isGradient, keys } = feature;
    const chosen = list.chosen(view);
    const glowKey = chosen && !isGradient && view.emissives && slot.glow_key;
    return (
        <EntryPanel list={list} lockKeys={keys}>
            <ColorBar
                paint={
                    isGradient ? gradientPaint(catalogue, feature, view) : slotPaint(catalogue, slot, view)
                }
                idle={chosen ? 'This one cannot be recoloured.' : 'Choose one to colour it.'}
            >
                <HiddenHint slot={slot} />
                {glowKey && (
                    <Switch
                        label="Glow"
                        isOn={Boolean(view.slots[slot.id]?.glows)}
                        onChange={(isOn) => change({ [glowKey]: isOn })}
                    />
                )}
            </ColorBar>
        </EntryPanel>
    );
}
