import { cropped, type Facing, lightsOff, PixelCanvas, TILE } from '@likeness/preview';
import { useEffect, useEffectEvent, useMemo, useState } from 'react';
import { entryById, getState, type Outcome, type Style, useStore } from '../../store/index.js';
import { Button, ColorButton, Swatch, Swatches, Switch } from '../../widgets/index.js';
import type { Limb } from '../art/anatomy.js';
import { layOver } from '../art/colors.js';
import { flattened, type LimbSources, limbArt, silhouette } from '../art/limbs.js';
import type { LimbTrial } from '../art/try-on.js';
import { Flyout, type FlyoutProps } from '../room/Flyout.js';
import { copyColors, recolor } from './actions.js';

const VIEWS: readonly Facing[] = ['south', 'east', 'north', 'west'];
const VIEW_AREA = { left: 6, top: 0, width: 20, height: TILE };
const VIEW_STYLE = { width: `calc(${VIEW_AREA.width} * var(--pixel, 3px))`, height: 'auto' };
const NO_COLORS: string[] = [];
const SILHOUETTE_ALPHA = { lit: 70, dark: 22 };

interface PartViewProps {
    sources: LimbSources;
    trial: LimbTrial;
    facing: Facing;
    isDark: boolean;
}

function PartView({ sources, trial, facing, isDark }: PartViewProps) {
    const bloom = useStore((state) => state.game_preferences.emissive_bloom);
    const pixels = useMemo(() => {
        const arts = limbArt(sources, trial.look, trial.limb, facing) ?? [];
        const part = flattened(arts, 'picture');
        const body = silhouette(sources, facing, SILHOUETTE_ALPHA[isDark ? 'dark' : 'lit']);
        return cropped(
            layOver(body, isDark ? lightsOff(part, flattened(arts, 'glow'), bloom).picture : part),
            VIEW_AREA,
        );
    }, [sources, trial, facing, isDark, bloom]);
    return <PixelCanvas pixels={pixels} style={VIEW_STYLE} role="img" aria-label={`Facing ${facing}`} />;
}

interface ColorEditorProps extends FlyoutProps {
    limb: Limb;
    finish: Style;
    /** Names the character, the limb and the finish. */
    draftKey: string;
    sources: LimbSources;
    /** Told of colours that are not yet applied. */
    onTry(trial: LimbTrial | null): void;
    onSent(trial: LimbTrial, sent: Promise<Outcome>): void;
}

/** Colours that are not yet applied. They outlast a visit to another room or tab. */
const drafts = new Map<string, string[]>();

function useColorDraft(key: string) {
    const [draft, setDraft] = useState(() => drafts.get(key));
    const set = (colors: string[] | undefined) => {
        colors ? drafts.set(key, colors) : drafts.delete(key);
        setDraft(colors);
    };
    return [draft, set] as const;
}

export function ColorEditor({ limb, finish, draftKey, sources, onTry, onSent, ...flyout }: ColorEditorProps) {
    const worn = useStore((state) => state.view.augments[limb]);
    const isGreyscale = useStore(
        ({ wardrobe }) => entryById(wardrobe.catalogue.augments, worn?.item)?.greyscale,
    );
    const swatches = useStore((state) => state.wardrobe.catalogue.swatches);
    const [draft, setDraft] = useColorDraft(draftKey);
    const [isDark, setDark] = useState(() => !getState().lights);
    const colors = draft ?? worn?.colors ?? NO_COLORS;
    const isDirty = `${colors}` !== `${worn?.colors}`;
    const channels = finish.paints ?? [];

    const trial = useMemo<LimbTrial>(
        () => ({ limb, look: { art: finish.art, colors, isGreyscale } }),
        [limb, finish, colors, isGreyscale],
    );
    const tryOn = useEffectEvent(onTry);
    useEffect(() => {
        tryOn(isDirty ? trial : null);
        return () => tryOn(null);
    }, [trial, isDirty]);

    const send = (wanted: string[]) => {
        setDraft(undefined);
        onSent({ limb, look: { ...trial.look, colors: wanted } }, recolor(limb, finish, wanted));
    };
    const close = () => {
        setDraft(undefined);
        flyout.onClose();
    };
    const copy = () => {
        if (isDirty) {
            send(colors);
        }
        copyColors(limb, finish, colors);
    };
    const apply = () => {
        if (isDirty) {
            send(colors);
        }
        close();
    };
    return (
        <Flyout {...flyout} onClose={close} isPinned={isDirty}>
            <div className="paint-editor">
                <div className="paint-editor-scan" data-dark={isDark || undefined}>
                    <div className="paint-editor-views">
                        {VIEWS.map((facing) => (
                            <PartView
                                key={facing}
                                sources={sources}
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
                                aria-pressed={`${preset.colors}` === `${colors}`}
                                onClick={() => send(preset.colors)}
                            >
                                <Swatch colors={channels.map(({ index }) => preset.colors[index] ?? '')} />
                                <span>{preset.name}</span>
                            </button>
                        ))}
                    </fieldset>
                )}
                {channels.map(({ index, label, glows }) => {
                    const picker = {
                        label,
                        value: colors[index] ?? '',
                        onChange: (color: string) => setDraft(colors.with(index, color)),
                    };
                    return (
                        <fieldset key={index} className="channel" aria-label={label}>
                            <ColorButton {...picker} label={`${label} colour`} />
                            <div className="caption">
                                {label}
                                <code>{picker.value}</code>
                            </div>
                            <Swatches
                                {...picker}
                                swatches={swatches[glows ? 'lights' : 'metal'] ?? NO_COLORS}
                            />
                            {glows && !sources.allowsGlow && (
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
                <Button icon="reset" onClick={() => send(finish.colors ?? NO_COLORS)}>
                    Reset to default
                </Button>
                <Button icon="check" tone={isDirty ? 'primary' : undefined} onClick={apply}>
                    Apply
                </Button>
            </div>
        </Flyout>
    );
}
