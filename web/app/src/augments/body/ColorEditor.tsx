import { cropped, type Facing, lightsOff, PixelCanvas, TILE } from '@likeness/preview';
import { useEffect, useEffectEvent, useMemo, useState } from 'react';
import { act, getState, type LimbSet, type Outcome, useStore } from '../../store/index.js';
import { Button, ColorButton, Swatch, Swatches, Switch } from '../../widgets/index.js';
import type { Limb } from '../art/anatomy.js';
import { layOver, splitColors } from '../art/colors.js';
import { flattened, limbArt, type Studio, silhouette } from '../art/limbs.js';
import type { LimbTrial } from '../art/try-on.js';
import { Flyout, type FlyoutProps } from '../stage/Flyout.js';
import { channelsOf } from './channels.js';

const VIEWS: readonly Facing[] = ['south', 'east', 'north', 'west'];
const VIEW_AREA = { left: 6, top: 0, width: 20, height: TILE };
const VIEW_STYLE = { width: `calc(${VIEW_AREA.width} * var(--pixel, 3px))`, height: 'auto' };
const SILHOUETTE_ALPHA = { lit: 70, dark: 22 };

interface PartViewProps {
    studio: Studio;
    trial: LimbTrial;
    facing: Facing;
    isDark: boolean;
}

function PartView({ studio, trial, facing, isDark }: PartViewProps) {
    const bloom = useStore((state) => state.game_preferences.emissive_bloom);
    const pixels = useMemo(() => {
        const arts = limbArt(studio, trial.look, trial.limb, facing) ?? [];
        const part = flattened(arts, 'picture');
        const body = silhouette(studio, facing, SILHOUETTE_ALPHA[isDark ? 'dark' : 'lit']);
        return cropped(
            layOver(body, isDark ? lightsOff(part, flattened(arts, 'glow'), bloom).picture : part),
            VIEW_AREA,
        );
    }, [studio, trial, facing, isDark, bloom]);
    return <PixelCanvas pixels={pixels} style={VIEW_STYLE} role="img" aria-label={`Facing ${facing}`} />;
}

interface ColorEditorProps extends FlyoutProps {
    limb: Limb;
    finish: LimbSet;
    studio: Studio;
    /** Told of colours that are not yet applied. */
    onTry(trial: LimbTrial | null): void;
    onSent(trial: LimbTrial, sent: Promise<Outcome>): void;
}

export function ColorEditor({ limb, finish, studio, onTry, onSent, ...flyout }: ColorEditorProps) {
    const saved = useStore((state) => state.view.augments[limb]?.colors.join('') ?? '');
    const swatches = useStore((state) => state.wardrobe.augment_paint.swatches);
    const [draft, setDraft] = useState<string | null>(null);
    const [isDark, setDark] = useState(() => !getState().lights);
    const [shown, standard] = [draft ?? saved, finish.colors?.join('') ?? ''];
    const isDirty = shown !== saved;
    const colors = splitColors(shown);
    const channels = channelsOf(finish);

    const trial = useMemo<LimbTrial>(
        () => ({ limb, look: { kind: 'finish', id: finish.id, colors: shown } }),
        [limb, finish, shown],
    );
    const tryOn = useEffectEvent(onTry);
    useEffect(() => {
        tryOn(isDirty ? trial : null);
        return () => tryOn(null);
    }, [trial, isDirty]);

    const send = (wanted: string) => {
        const sent = act('set_augment_colors', { slot: limb, colors: wanted === standard ? null : wanted });
        setDraft(wanted);
        onSent({ limb, look: { kind: 'finish', id: finish.id, colors: wanted } }, sent);
        sent.then(() => setDraft((latest) => (latest === wanted ? null : latest)));
    };
    const copy = () => {
        if (isDirty) {
            send(shown);
        }
        act('copy_augment_colors', { slot: limb });
    };
    const apply = () => {
        if (isDirty) {
            send(shown);
        }
        flyout.onClose();
    };
    return (
        <Flyout {...flyout}>
            <div className="paint-editor">
                <div className="paint-editor-scan" data-dark={isDark || undefined}>
                    <div className="paint-editor-views">
                        {VIEWS.map((facing) => (
                            <PartView
                                key={facing}
                                studio={studio}
                                trial={trial}
                                facing={facing}
                                isDark={isDark}
                            />
                        ))}
                    </div>
                    <div className="paint-editor-line">
                        <h3>{finish.name}</h3>
                        <Switch label="Lights off" isOn={isDark} onChange={setDark} />
                    </div>
                </div>
                {finish.presets && (
                    <fieldset className="paint-presets" aria-label="Presets">
                        {finish.presets.map((preset) => (
                            <button
                                key={preset.name}
                                type="button"
                                aria-pressed={preset.colors.join('') === shown}
                                onClick={() => send(preset.colors.join(''))}
                            >
                                <Swatch colors={channels.map(({ index }) => preset.colors[index] ?? '')} />
                                <span>{preset.name}</span>
                            </button>
                        ))}
                    </fieldset>
                )}
                {channels.map(({ index, label, isLights }) => {
                    const picker = {
                        label,
                        value: colors[index] ?? '',
                        onChange: (color: string) => setDraft(colors.with(index, color).join('')),
                    };
                    return (
                        <fieldset key={index} className="channel" aria-label={label}>
                            <ColorButton {...picker} label={`${label} colour`} />
                            <div className="caption">
                                {label}
                                <code>{picker.value}</code>
                            </div>
                            <Swatches {...picker} swatches={isLights ? swatches.lights : swatches.metal} />
                            {isLights && !studio.allowsGlow && (
                                <p className="channel-note">
                                    These will not glow until emissives are allowed.
                                </p>
                            )}
                        </fieldset>
                    );
                })}
            </div>
            <div className="paint-editor-actions">
                <Button icon="copy" onClick={copy}>
                    Copy to all parts
                </Button>
                <Button icon="reset" onClick={() => send(standard)}>
                    Reset to default
                </Button>
                <Button icon="check" tone={isDirty ? 'primary' : undefined} onClick={apply}>
                    Apply
                </Button>
            </div>
        </Flyout>
    );
}
