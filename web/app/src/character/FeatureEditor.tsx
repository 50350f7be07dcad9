import { ColorDock } from '../editor/ColorDock.js';
import { HiddenHint } from '../editor/HiddenHint.js';
import { type Paint, storedAt } from '../editor/paints.js';
import { slotPaint } from '../editor/racks.js';
import { Shelf } from '../editor/Shelf.js';
import { type Catalogue, type CharacterView, change, useCatalogue, useStore } from '../store/index.js';
import { Switch } from '../widgets/index.js';
import type { Feature } from './features.js';

function gradientPaint(
    catalogue: Catalogue,
    { slot, rack }: Feature,
    view: CharacterView,
): Paint | undefined {
    const { gradient_color: color, own_gradient_color: own } = view.slots[slot.id] ?? {};
    const key = slot.gradient_color_key;
    return color && key
        ? { id: rack.id, colors: [color], own, swatches: catalogue.swatches.hair, patch: storedAt(key) }
        : undefined;
}

export function FeatureEditor({ feature }: { feature: Feature }) {
    const catalogue = useCatalogue();
    const view = useStore((state) => state.view);
    const { rack, slot, isGradient, keys } = feature;
    const chosen = rack.chosen(view);
    const glowKey = chosen && !isGradient && view.emissives && slot.glow_key;
    return (
        <Shelf rack={rack} lockKeys={keys}>
            <ColorDock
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
            </ColorDock>
        </Shelf>
    );
}
