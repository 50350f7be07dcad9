import { act, type Marking, newSeed, useDraft, useStore } from '../../store/index.js';
import { Button, ColorButton, Popover, Swatches, Switch } from '../../widgets/index.js';
import { ZONE_NAMES, type Zone } from '../art/anatomy.js';
import { splitColors } from '../art/colors.js';
import { drawerTitle } from './ZoneCard.js';

/** For a wardrobe with no `markings` swatches of its own. */
const PAINTS = [
    '#f8f4ec',
    '#34303c',
    '#8c5c3c',
    '#d84058',
    '#f09038',
    '#f0d850',
    '#58c878',
    '#48c8f0',
    '#b478ff',
];

function Paints({ zone, marking }: { zone: Zone; marking: Marking }) {
    const paints = useStore((state) => state.wardrobe.catalogue.swatches.markings ?? PAINTS);
    const allowsGlow = useStore((state) => state.view.emissives);
    const target = { bodypart_slot: zone, marking_id: marking.marking_id };
    const [color, setColor] = useDraft(marking.color, (wanted) =>
        act('color_marking', { ...target, color: wanted }, { control: marking.marking_id }),
    );
    const [glows, setGlows] = useDraft(marking.emissive, (wanted) =>
        act('change_emissive', { ...target, emissive: !wanted }),
    );
    const colors = splitColors(color);
    const pickers = colors.map((value, index) => ({
        label: index ? `Marking colour ${index + 1}` : 'Marking colour',
        value,
        onChange: (picked: string) => setColor(colors.with(index, picked).join('')),
    }));
    return (
        <>
            {pickers[0] && !marking.locked && (
                <div className="counter-paints">
                    <Swatches {...pickers[0]} swatches={paints} />
                    {pickers.map((picker) => (
                        <ColorButton key={picker.label} {...picker} />
                    ))}
                    <Button
                        icon="reset"
                        label="Reset colour"
                        tone="quiet"
                        onClick={() => act('reset_marking_color', target)}
                    />
                </div>
            )}
            <Switch label={allowsGlow ? 'Glow' : 'Glow (not allowed)'} isOn={glows} onChange={setGlows} />
        </>
    );
}

function Presets() {
    const presets = useStore((state) => state.wardrobe.marking_presets);
    return (
        <Popover
            label="Marking presets"
            className="preset-menu"
            opener={(opens) => (
                <Button icon="sheet" {...opens}>
                    Presets
                </Button>
            )}
        >
            {(close) =>
                [{ name: 'None' }, ...presets].map(({ name }) => (
                    <Button
                        key={name}
                        onClick={() => {
                            act('set_preset', { preset: name });
                            close();
                        }}
                    >
                        {name}
                    </Button>
                ))
            }
        </Popover>
    );
}

interface CounterProps {
    zone: Zone;
    marking: Marking | undefined;
    /** Opens the drawer, to swap the marking or to add the first. */
    onBrowse(): void;
}

/** The selected marking's paints and tools, and those for the whole body. */
export function Counter({ zone, marking, onBrowse }: CounterProps) {
    return (
        <section className="counter" aria-label="Counter">
            <div className="counter-name">
                <h2 className="caption">{ZONE_NAMES[zone]}</h2>
                <p className="title">{marking?.name ?? 'Bare'}</p>
            </div>
            {marking && <Paints key={marking.marking_id} zone={zone} marking={marking} />}
            <div className="counter-tools">
                <Button
                    icon={marking ? 'turntable' : 'plus'}
                    aria-haspopup="dialog"
                    data-opens={drawerTitle(zone)}
                    onClick={onBrowse}
                >
                    {marking ? 'Swap' : 'Add a marking'}
                </Button>
                {marking && (
                    <Button
                        icon="trash"
                        label="Remove"
                        tone="danger"
                        onClick={({ currentTarget }) => {
                            // This button goes with the zone's last marking, so the keyboard moves to one that stays.
                            (currentTarget.previousElementSibling as HTMLElement).focus();
                            act('remove_marking', { bodypart_slot: zone, marking_id: marking.marking_id });
                        }}
                    />
                )}
            </div>
            <div className="counter-sets">
                <Presets />
                <Button icon="dice" onClick={() => act('surprise_markings', { seed: newSeed() })}>
                    Surprise me
                </Button>
            </div>
        </section>
    );
}
