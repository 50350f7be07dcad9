import { useEffect, useRef, useState } from 'react';
import { act, getState, tell, useStore } from '../store/index.js';
import { Button, Choices, Field, Popover, Switch } from '../widgets/index.js';
import { download, importFile } from './transfer.js';

const SCALES = ['1', '2', '4', '8', '16'].map((id) => ({ id, name: `${id}×` }));
const SIDES = [
    { id: 'one', name: 'This side' },
    { id: 'all', name: 'All four' },
];

function Link() {
    // The link comes once the copy is on disk. One from before this menu opened is of an older character.
    const [stale] = useState(() => getState().share);
    const url = useStore(({ share }) => share && share !== stale && new URL(share.url, location.href).href);
    useEffect(() => {
        if (url) {
            // A page served without TLS has no clipboard. The link is there to copy by hand.
            navigator.clipboard?.writeText(url).then(
                () => tell('note', 'The link is copied.'),
                () => {},
            );
        }
    }, [url]);
    return (
        <Field caption="Link to a copy">
            <Button icon="link" tone="primary" onClick={() => act('share', {})}>
                Copy a link
            </Button>
            {url && (
                <input
                    className="text-field"
                    aria-label="Link"
                    readOnly
                    value={url}
                    onFocus={({ target }) => target.select()}
                />
            )}
        </Field>
    );
}

export function ShareMenu() {
    const [scale, setScale] = useState('4');
    const [sides, setSides] = useState('one');
    const [hasFloor, setHasFloor] = useState(false);
    const file = useRef<HTMLInputElement>(null);
    const downloadPicture = (format: 'png' | 'gif') => {
        const { facing, lights, view, game_preferences } = getState();
        const all: Record<string, string> = format === 'gif' ? { motion: 'turntable' } : { facing: 'all' };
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
                        </Field>
                        <Field caption="Files">
                            <div className="button-grid">
                                <Button icon="sheet" onClick={() => download('dmi', {})}>
                                    Save DMI
                                </Button>
                                <Button icon="braces" onClick={() => download('json', {})}>
                                    Save JSON
                                </Button>
                            </div>
                            <Button
                                icon="download"
                                onClick={() => {
                                    close();
                                    file.current?.click();
                                }}
                            >
                                Import JSON into this slot
                            </Button>
                        </Field>
                        <Link />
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
