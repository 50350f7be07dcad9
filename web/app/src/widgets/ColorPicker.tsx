import { type CSSProperties, type KeyboardEvent, type MouseEvent, useState } from 'react';
import { Choices } from './Choices.js';
import { colorOf, type Hsv, hsvOf, parseColor } from './color.js';
import { Popover } from './Popover.js';
import { Slider } from './Slider.js';

const ARROWS: Record<string, [saturation: number, value: number]> = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowUp: [0, 1],
    ArrowDown: [0, -1],
};

const unit = (share: number) => Math.max(0, Math.min(1, share));
const percent = (share: number) => Math.round(share * 100);

export interface ColorPickerProps {
    label: string;
    /** `#rrggbb`. */
    value: string;
    /** Told of every move of a drag. */
    onChange(color: string): void;
    swatches?: readonly string[];
    /** Names what is being coloured. When that changes, what has been typed is dropped. */
    subject?: string;
}

/** Colours side by side in one chip. */
export function Swatch({ colors }: { colors: readonly string[] }) {
    const stops = colors.map((color, i) => `${color} 0 ${percent((i + 1) / colors.length)}%`);
    return (
        <span className="swatch" style={{ backgroundImage: `linear-gradient(120deg, ${stops.join()})` }} />
    );
}

export function Swatches({ label, value, onChange, swatches = [] }: ColorPickerProps) {
    return (
        <Choices
            label={`${label} swatches`}
            options={swatches.map((color) => ({ id: color, name: color }))}
            value={value}
            onChange={({ id }) => onChange(id)}
            picture={({ id }) => <Swatch colors={[id]} />}
        />
    );
}

function HexField({ label, value, onChange }: ColorPickerProps) {
    const [typed, setTyped] = useState<string | null>(null);
    const finish = () => {
        const color = typed === null ? null : parseColor(typed);
        setTyped(null);
        if (color && color !== value) {
            onChange(color);
        }
    };
    return (
        <input
            className="text-field hex"
            aria-label={`${label} hex`}
            aria-invalid={typed !== null && !parseColor(typed)}
            spellCheck={false}
            value={typed ?? value}
            onChange={({ target }) => {
                setTyped(target.value);
                // Three digits may be the start of six, so they wait for Enter.
                const color = /\w{6}/.test(target.value) && parseColor(target.value);
                if (color) {
                    onChange(color);
                }
            }}
            onBlur={finish}
            onKeyDown={({ key }) => key === 'Enter' && finish()}
        />
    );
}

export function ColorPicker(props: ColorPickerProps) {
    const { label, value, onChange, swatches } = props;
    // A grey has no hue of its own, so the one last picked is kept while it gives this colour.
    const [picked, setPicked] = useState(() => hsvOf(value));
    const hsv = colorOf(picked) === value ? picked : hsvOf(value);
    const pick = (change: Partial<Hsv>) => {
        const next = { ...hsv, ...change };
        setPicked(next);
        if (colorOf(next) !== value) {
            onChange(colorOf(next));
        }
    };
    const pickAt = ({ currentTarget, clientX, clientY }: MouseEvent) => {
        const box = currentTarget.getBoundingClientRect();
        pick({
            saturation: unit((clientX - box.left) / box.width),
            value: unit((box.bottom - clientY) / box.height),
        });
    };
    const nudge = (event: KeyboardEvent) => {
        const arrow = ARROWS[event.key];
        const step = event.shiftKey ? 0.1 : 0.02;
        if (arrow) {
            event.preventDefault();
            pick({
                saturation: unit(hsv.saturation + arrow[0] * step),
                value: unit(hsv.value + arrow[1] * step),
            });
        }
    };
    // Not on the whole picker, or each change would restyle every swatch.
    const shade = { '--hue': hsv.hue, '--color': value } as CSSProperties;
    return (
        <div className="color-picker">
            <div
                className="color-field"
                style={shade}
                role="slider"
                tabIndex={0}
                aria-label={`${label} shade`}
                aria-valuenow={percent(hsv.saturation)}
                aria-valuetext={`Saturation ${percent(hsv.saturation)}%, brightness ${percent(hsv.value)}%`}
                onPointerDown={(event) =>
                    event.button === 0 && event.currentTarget.setPointerCapture(event.pointerId)
                }
                // Not on `pointerdown`, which comes before a stray press of a double-click is known for one.
                onMouseDown={(event) => event.button === 0 && pickAt(event)}
                onPointerMove={(event) =>
                    event.currentTarget.hasPointerCapture(event.pointerId) && pickAt(event)
                }
                onKeyDown={nudge}
            >
                <span style={{ left: `${hsv.saturation * 100}%`, top: `${100 - hsv.value * 100}%` }} />
            </div>
            <div className="color-side">
                <div className="color-line" style={shade}>
                    <Slider
                        className="hue"
                        label={`${label} hue`}
                        min={0}
                        max={360}
                        value={Math.round(hsv.hue)}
                        onChange={(hue) => pick({ hue })}
                    />
                    <HexField key={props.subject} {...props} />
                </div>
                {swatches && <Swatches {...props} />}
            </div>
        </div>
    );
}

/** A chip of the colour that opens its picker. */
export function ColorButton(props: ColorPickerProps) {
    const { label, value } = props;
    return (
        <Popover
            label={label}
            className="color-popover"
            opener={(opens) => (
                <button type="button" className="color-button" aria-label={label} data-tip={label} {...opens}>
                    <Swatch colors={[value]} />
                </button>
            )}
        >
            {() => <ColorPicker {...props} />}
        </Popover>
    );
}
