import { type ReactNode, useState } from 'react';
import { change, useStore } from '../store/index.js';
import { Button, Choices, ColorPicker, Swatch } from '../widgets/index.js';
import { type Paint, recolored } from './paints.js';

const CHANNEL_NAMES = ['Primary', 'Secondary', 'Tertiary'];

function Channel({ paint, channel, name }: { paint: Paint; channel: number; name: string }) {
    const common = useStore(({ wardrobe }) => wardrobe.catalogue.swatches.cloth);
    const color = paint.colors[channel] ?? '#ffffff';
    const setColor = (next: string) => change(recolored(paint, channel, next), `${paint.id} ${channel}`);
    const swatches = paint.swatches ?? common;
    return (
        <ColorPicker
            subject={paint.id}
            label={name}
            value={color}
            onChange={setColor}
            swatches={swatches?.slice(0, 16)}
        />
    );
}

function Presets({ paint }: { paint: Paint }) {
    const options = (paint.presets ?? []).map((preset) => ({ ...preset, id: preset.name }));
    const chosen = options.find(({ colors }) => colors.join() === paint.colors.join());
    return (
        <Choices
            label="Colour presets"
            className="chips presets"
            options={options}
            value={chosen?.id}
            onChange={({ colors }) => change(paint.patch(colors))}
            picture={({ colors }) => <Swatch colors={colors} />}
        />
    );
}

function Painter({ paint, children }: { paint: Paint; children?: ReactNode }) {
    const isOwn = paint.own?.some(Boolean);
    // Another paint starts at its first colour. The controls stay, since making them anew is most of a pick's layout.
    const [chosen, setChosen] = useState({ paint: paint.id, index: 0 });
    if (chosen.paint !== paint.id) {
        setChosen({ paint: paint.id, index: 0 });
    }
    const channels = paint.colors.map((color, index) => ({
        id: `${index}`,
        index,
        color,
        name:
            paint.colors.length === 1
                ? 'Colour'
                : ((paint.names ?? CHANNEL_NAMES)[index] ?? `Colour ${index + 1}`),
    }));
    const { id, index, name } = channels[chosen.index] ?? (channels[0] as (typeof channels)[0]);
    return (
        <>
            <div className="color-bar-line">
                <Choices
                    label="Colour to change"
                    className="channels"
                    options={channels}
                    value={id}
                    onChange={(channel) => setChosen({ paint: paint.id, index: channel.index })}
                    picture={(channel) => (
                        <>
                            <Swatch colors={[channel.color]} />
                            {channel.name}
                        </>
                    )}
                />
                {children}
                <Button
                    icon="reset"
                    label="Default colours"
                    tone="quiet"
                    aria-disabled={!isOwn}
                    onClick={() => isOwn && change(paint.patch([]))}
                />
            </div>
            <Channel key={id} paint={paint} channel={index} name={name} />
            {Boolean(paint.presets?.length) && (
                <div className="color-bar-line">
                    <span className="caption">Presets</span>
                    <Presets paint={paint} />
                </div>
            )}
        </>
    );
}

export interface ColorBarProps {
    paint: Paint | undefined;
    /** Said in place of the picker when there is nothing to colour. */
    idle: string;
    /** Switches that go beside the colours. */
    children?: ReactNode;
}

export function ColorBar({ paint, idle, children }: ColorBarProps) {
    return (
        <div className="color-bar">
            {paint?.colors.length ? (
                <Painter paint={paint}>{children}</Painter>
            ) : (
                <div className="color-bar-line">
                    <p className="color-bar-idle">{idle}</p>
                    {children}
                </div>
            )}
        </div>
    );
}
