import { dismiss, useStore } from '../store/index.js';
import { Button, Icon } from '../widgets/index.js';

function Trouble({ text, cause }: { text: string; cause?: string }) {
    return (
        <div className="message" data-tone="error" role="alert">
            <Icon name="warning" />
            <div>
                {text}
                {cause && <p>{cause}</p>}
            </div>
        </div>
    );
}

export function Messages() {
    const messages = useStore((state) => state.messages);
    const isLost = useStore((state) => state.link === 'lost');
    const saveError = useStore((state) => state.save_error);
    const reloadError = useStore((state) => state.reload_error);
    const previewError = useStore((state) => state.preview_error);
    return (
        <div className="messages" aria-live="polite">
            {isLost && (
                <Trouble
                    text="Reconnecting to the server…"
                    cause="Keep this page open, and nothing is lost."
                />
            )}
            {saveError && <Trouble text="Changes cannot be saved just now." cause={saveError} />}
            {reloadError && <Trouble text="A saved file cannot be read yet." cause={reloadError} />}
            {previewError && <Trouble text="This character cannot be drawn." cause={previewError} />}
            {messages.map(({ id, tone, text, details }) => (
                <div
                    key={id}
                    className="message"
                    data-tone={tone}
                    role={tone === 'error' ? 'alert' : undefined}
                >
                    <Icon name={tone === 'error' || details?.length ? 'warning' : 'check'} />
                    <div>
                        {text}
                        {[...new Set(details)].map((detail) => (
                            <p key={detail}>{detail}</p>
                        ))}
                    </div>
                    <Button icon="close" label="Dismiss" tone="quiet" onClick={() => dismiss(id)} />
                </div>
            ))}
        </div>
    );
}

export function SaveLamp() {
    const word = useStore(({ link, isUnsaved }) =>
        link !== 'open' ? 'Offline' : isUnsaved ? 'Saving' : 'Saved',
    );
    return (
        <span className="save-lamp caption" data-state={word}>
            {word}
        </span>
    );
}
