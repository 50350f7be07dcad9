import { useEffect, useState } from 'react';
import { dismiss, useStore } from '../store/index.js';
import type { Message } from '../store/state.js';
import { Button, Icon } from '../widgets/index.js';

const MOST_DETAILS = 4;
const LEAST_MS = 4000;
const MS_A_LETTER = 40;
const MS_FOR_AN_OFFER = 6000;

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

/** It goes once there has been time to read it, though not while the player is at its buttons. */
function Notice({ id, tone, text, details, offer }: Message) {
    const all = [...new Set(details)];
    const lines =
        all.length > MOST_DETAILS
            ? [...all.slice(0, MOST_DETAILS - 1), `And ${all.length - MOST_DETAILS + 1} more.`]
            : all;
    const ms = LEAST_MS + MS_A_LETTER * [text, ...lines].join('').length + (offer ? MS_FOR_AN_OFFER : 0);
    const [isHeld, setHeld] = useState(false);
    useEffect(() => {
        const timer = isHeld ? undefined : window.setTimeout(dismiss, ms, id);
        return () => window.clearTimeout(timer);
    }, [isHeld, ms, id]);
    const holding = {
        onPointerEnter: () => setHeld(true),
        onPointerLeave: () => setHeld(false),
        onFocus: () => setHeld(true),
        onBlur: () => setHeld(false),
    };
    return (
        <div className="message" data-tone={tone} role={tone === 'error' ? 'alert' : undefined}>
            <Icon name={tone === 'error' || lines.length > 0 ? 'warning' : 'check'} />
            <div>
                {text}
                {lines.map((line) => (
                    <p key={line}>{line}</p>
                ))}
            </div>
            {offer && (
                <Button
                    {...holding}
                    onClick={() => {
                        dismiss(id);
                        offer.run();
                    }}
                >
                    {offer.name}
                </Button>
            )}
            <Button icon="close" label="Dismiss" tone="quiet" {...holding} onClick={() => dismiss(id)} />
        </div>
    );
}

export function Messages() {
    const messages = useStore((state) => state.messages);
    const isLost = useStore((state) => state.connection === 'lost');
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
            {messages.map((message) => (
                <Notice key={message.id} {...message} />
            ))}
        </div>
    );
}

export function SaveLamp() {
    const word = useStore(({ connection, isUnsaved }) =>
        connection !== 'open' ? 'Offline' : isUnsaved ? 'Saving' : 'Saved',
    );
    return (
        <span className="save-lamp caption" data-state={word}>
            {word}
        </span>
    );
}
