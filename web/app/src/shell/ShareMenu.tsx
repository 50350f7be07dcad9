import { drawFacing, FACINGS, useDrawing } from '@likeness/preview';
import { useRef, useState } from 'react';
import { getState, useStore } from '../store/index.js';
import { Button, Choices, Field, Popover, Switch } from '../widgets/index.js';
import { Links } from './Links.js';
import { download, importFile } from './transfer.js';

const SCALES = ['1', '2', '4', '8', '16'].map((id) => ({ id, name: `${id}×` }));
const SIDES = [
    { id: 'one', name: 'This side' },
    { id: 'all', name: 'All four' },
];

/** Whether some pixel is neither solid nor clear. The dark is solid. */
function useIsTranslucent(): boolean {
    const { loaded } = useDrawing(useStore((state) => state.character_preview));
    const isLit = useStore((state) => state.lights);
    const isPartClear = (value: number, i: number) => i % 4 === 3 && value > 0 && value < 255;
    return (
        isLit && FACINGS.some((facing) => loaded && drawFacing(loaded, facing).picture.data.some(isPartClear))
    );
}

function GifHint({ onApng }: { onApng(): void }) {
    return (
        useIsTranslucent() && (
            <>
                <p className="menu-hint">
                    Some of this character is translucent, which a GIF cannot hold. An APNG can, or put it on
                    the floor.
                </p>
                <Button icon="film" onClick={onApng}>
                    Save APNG
                </Button>
            </>
        )
    );
}

export function ShareMenu() {
    const [scale, setScale] = useState('4');
    const [sides, setSides] = useState('one');
    const [hasFloor, setHasFloor] = useState(false);
    const file = useRef<HTMLInputElement>(null);
    const isGame = useStore((state) => state.wardrobe.is_game);
    const downloadPicture = (format: 'png' | 'gif' | 'apng') => {
        const { facing, lights, view, game_preferences } = getState();
        const all: Record<string, string> = format === 'png' ? { facing: 'all' } : { motion: 'turntable' };
        download(format, {
            scale,
            ...(sides === 'all' ? all : { facing }),
            ...(!lights && { lights: 'off', bloom: `${game_preferences.emissive_bloom}` }),
            ...(hasFloor && view.background && { background: view.background }),
        });
    };
    return (
        <>
            <Popover
                label="Share"
                className="share-menu"
                opener={(opens) => (
                    <Button icon="upload" tone="primary" aria-label="Share" {...opens}>
                        Share
                    </Button>
                )}
            >
                {(close) => (
                    <>
                        <Field caption="Picture">
                            <Choices
                                label="Sides"
                                options={SIDES}
                                value={sides}
                                onChange={({ id }) => setSides(id)}
                            />
                            <Choices
                                label="Scale"
                                options={SCALES}
                                value={scale}
                                onChange={({ id }) => setScale(id)}
                            />
                            <Switch label="On the floor" isOn={hasFloor} onChange={setHasFloor} />
                            <div className="button-grid">
                                <Button icon="picture" onClick={() => downloadPicture('png')}>
                                    Save PNG
                                </Button>
                                <Button icon="film" onClick={() => downloadPicture('gif')}>
                                    Save GIF
                                </Button>
                            </div>
                            {!hasFloor && <GifHint onApng={() => downloadPicture('apng')} />}
                        </Field>
                        <Field caption="Files">
                            <div className="button-grid">
                                <Button icon="grid" onClick={() => download('dmi', {})}>
                                    Save DMI
                                </Button>
                                <Button icon="braces" onClick={() => download('json', {})}>
                                    Save JSON
                                </Button>
                            </div>
                            {isGame && (
                                <Button icon="braces" onClick={() => download('game', {})}>
                                    Save for the game
                                </Button>
                            )}
                            <Button
                                icon="download"
                                data-tip="Replaces the character in this save slot"
                                onClick={() => {
                                    close();
                                    file.current?.click();
                                }}
                            >
                                Import JSON
                            </Button>
                        </Field>
                        <Links />
                    </>
                )}
            </Popover>
            <input
                ref={file}
                type="file"
                accept=".json,application/json"
                hidden
                onChange={({ target }) => {
                    importFile(target.files?.[0]);
                    target.value = '';
                }}
            />
        </>
    );
}
