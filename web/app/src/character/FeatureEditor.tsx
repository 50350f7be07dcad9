import { ColorDock } from '../editor/ColorDock.js';
import { HiddenHint } from '../editor/HiddenHint.js';
import { type Paint, storedAt } from '../editor/paints.js';
import { slotPaint } from '../editor/racks.js';
import { Shelf } from '../editor/Shelf.js';
import { type Catalogue, type CharacterView, change, useCatalogue, useStore } from '../store/index.js';
import { Switch } from '../widgets/index.js';
import type { Feature } from './features.js';

export function chosenFor({ slot, isGradient }: Feature, view: CharacterView): string | null | undefined {
    return view.slots[slot.id]?.[isGradient ? 'gradient' : 'id'];
}

function gradientPaint(
    catalogue: Catalogue,
    { slot, rack }: Feature,
    view: CharacterView,
): Paint | undefined {
    const color = view.slots[slot.id]?.gradient_color;
    const key = slot.gradient_color_key;
    return color && key
        ? { id: rack.id, colors: [color], swatches: catalogue.swatches.hair, ...storedAt(key) }
        : undefined;
}

export function FeatureEditor({ feature }: { feature: Feature }) {
    const catalogue = useCatalogue();
    const view = useStore((state) => state.view);
    const { rack, slot, isGradient, keys } = feature;
    const chosen = chosenFor(feature, view);
    const glowKey = chosen && !isGradient && view.emissives && slot.glow_key;
    return (
        <Shelf rack={rack} chosenIn={() => chosen} lockKeys={keys}>
            <ColorDock
                paint={
                    isGradient ? gradientPaint(catalogue, feature, view) : slotPaint(catalogue, slot, view)
                }
                idle={chosen ? 'This one has colours of its own.' : 'Choose one to colour it.'}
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
