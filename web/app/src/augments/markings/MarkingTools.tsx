import { act, newSeed, refusalOf, useStore } from '../../store/index.js';
import { Button, ColorButton, Popover, Swatches, Switch } from '../../widgets/index.js';
import { ZONE_NAMES, type Zone } from '../art/anatomy.js';
import type { CharacterInfo } from '../character-info.js';
import {
    moveMarking,
    paintMarking,
    removeMarking,
    resetMarkingColor,
    setMarkingGlow,
    wearPreset,
} from './actions.js';
import { markingsOn, type WornMarking } from './options.js';
import { pickerTitle } from './ZoneCard.js';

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

interface ToolProps {
    info: CharacterInfo;
    zone: Zone;
    marking: WornMarking;
}

function Paints({ info, zone, marking: { id, colors, glows } }: ToolProps) {
    const paints = info.catalogue.swatches.markings ?? PAINTS;
    const allowsGlow = info.view.emissives;
    const pickers = colors.map((value, index) => ({
        label: index ? `Marking colour ${index + 1}` : 'Marking colour',
        value,
        onChange: (picked: string) => paintMarking(zone, id, index, picked),
    }));
    return (
        <>
            {pickers[0] && (
                <div className="marking-tools-paints">
                    <Swatches {...pickers[0]} swatches={paints} />
                    {pickers.map((picker) => (
                        <ColorButton key={picker.label} {...picker} />
                    ))}
                    <Button
                        icon="reset"
                        label="Reset colour"
                        tone="quiet"
                        onClick={() => resetMarkingColor(info, zone, id)}
                    />
                </div>
            )}
            <Switch
                label={allowsGlow ? 'Glow' : 'Glow (not allowed)'}
                isOn={glows}
                onChange={(isOn) => setMarkingGlow(zone, id, isOn)}
            />
        </>
    );
}

const STEPS = [
    { label: 'Move down a layer', step: -1 },
    { label: 'Move up a layer', step: 1 },
];

/** A button at the end of its travel keeps the keyboard, so it is not `disabled`. */
function Layering({ info, zone, marking }: ToolProps) {
    const worn = markingsOn(info, zone);
    const index = worn.findIndex(({ id }) => id === marking.id);
    return (
        worn.length > 1 &&
        STEPS.map(({ label, step }) => (
            <Button
                key={label}
                icon="down"
                label={label}
                data-step={step}
                aria-disabled={!worn[index + step]}
                onClick={() => worn[index + step] && moveMarking(zone, marking.id, index + step)}
            />
        ))
    );
}

function Presets({ info }: { info: CharacterInfo }) {
    const presets = useStore((state) => state.wardrobe.marking_presets)
        .filter(({ id }) => !refusalOf(info.choices.entries.preset, id))
        .sort((a, b) => a.name.localeCompare(b.name));
    return (
        <Popover
            label="Marking presets"
            className="preset-menu"
            opener={(opens) => (
                <Button icon="grid" {...opens}>
                    Presets
                </Button>
            )}
        >
            {(close) =>
                [undefined, ...presets].map((preset) => (
                    <Button
                        key={preset?.id ?? ''}
                        onClick={() => {
                            wearPreset(info, preset);
                            close();
                        }}
                    >
                        {preset?.name ?? 'None'}
                    </Button>
                ))
            }
        </Popover>
    );
}

interface MarkingToolsProps {
    info: CharacterInfo;
    zone: Zone;
    marking: WornMarking | undefined;
    onSelect(id: string | undefined): void;
    /** Opens the picker, to swap the marking or to add the first. */
    onBrowse(): void;
}

/** The selected marking's paints and tools, and those for the whole body. */
export function MarkingTools({ info, zone, marking, onSelect, onBrowse }: MarkingToolsProps) {
    const closed = info.choices.zones[zone]?.closed;
    return (
        <section className="marking-tools" aria-label="Marking tools">
            <div className="marking-tools-name">
                <h2 className="caption">{ZONE_NAMES[zone]}</h2>
                <p className="title">{marking?.name ?? (closed ? 'Absent' : 'Bare')}</p>
            </div>
            {marking && <Paints key={`${zone} ${marking.id}`} info={info} zone={zone} marking={marking} />}
            <div className="marking-tools-actions">
                {marking && <Layering info={info} zone={zone} marking={marking} />}
                <Button
                    icon={marking ? 'turntable' : 'plus'}
                    aria-haspopup="dialog"
                    data-opens={pickerTitle(zone)}
                    disabled={Boolean(closed)}
                    onClick={onBrowse}
                >
                    {marking ? 'Swap' : 'Add a marking'}
                </Button>
                {marking && (
                    <Button
                        key={marking.id}
                        icon="trash"
                        label="Remove"
                        tone="danger"
                        onClick={({ currentTarget }) => {
                            // This button goes with its marking, so the keyboard moves to one that stays.
                            (currentTarget.previousElementSibling as HTMLElement).focus();
                            const worn = markingsOn(info, zone);
                            const index = worn.findIndex(({ id }) => id === marking.id);
                            onSelect((worn[index + 1] ?? worn[index - 1])?.id);
                            removeMarking(zone, marking.id);
                        }}
                    />
                )}
            </div>
            <div className="marking-tools-sets">
                <Presets info={info} />
                <Button icon="dice" onClick={() => act('surprise_markings', { seed: newSeed() })}>
                    Surprise me
                </Button>
            </div>
        </section>
    );
}
