import { useEffect, useState } from 'react';
import { act, getState, type ShareLink, tell, useStore } from '../store/index.js';
import { Button, Field } from '../widgets/index.js';

const WHEN = new Intl.DateTimeFormat(undefined, {
    month: 'short',
    day: 'numeric',
    hour: 'numeric',
    minute: 'numeric',
});

function addressOf({ url }: Pick<ShareLink, 'url'>): string {
    return new URL(url, location.href).href;
}

function copy(address: string): void {
    // A page served without TLS has no clipboard. The link is there to copy by hand.
    navigator.clipboard?.writeText(address).then(
        () => tell('note', 'The link is copied.'),
        () => {},
    );
}

function Row({ link, onShow }: { link: ShareLink; onShow(): void }) {
    const [isGoing, setGoing] = useState(false);
    const name = link.name || 'Unnamed';
    const withdraw = async () => {
        setGoing(true);
        setGoing(!(await act('withdraw_share', { token: link.token })).refused);
    };
    return (
        <li data-going={isGoing || undefined}>
            <span>{name}</span>
            <span className="menu-hint">
                {isGoing ? 'Withdrawing' : link.made && WHEN.format(link.made * 1000)}
            </span>
            <Button icon="copy" label={`Copy the link to ${name}`} tone="quiet" onClick={onShow} />
            <Button
                icon="trash"
                label={`Withdraw the link to ${name}`}
                tone="quiet"
                aria-disabled={isGoing}
                onClick={() => isGoing || withdraw()}
            />
        </li>
    );
}

export function Links() {
    const links = useStore((state) => state.shares);
    const isOffline = useStore((state) => state.connection !== 'open');
    // The link comes once the copy is on disk. One from before this menu opened is of an older character.
    const [stale] = useState(() => getState().share);
    const made = useStore(({ share }) => (share === stale ? undefined : share));
    const [token, setToken] = useState<string>();
    useEffect(() => {
        if (made) {
            setToken(made.token);
            copy(addressOf(made));
        }
    }, [made]);
    const shown = links.find((link) => link.token === token);
    const share = () =>
        isOffline ? tell('error', 'A link cannot be made until the page has reconnected.') : act('share', {});
    return (
        <Field caption="Links to a copy">
            <Button icon="link" tone="primary" onClick={share}>
                Copy a link
            </Button>
            {shown && (
                <input
                    className="text-field"
                    aria-label="Link"
                    readOnly
                    value={addressOf(shown)}
                    onFocus={({ target }) => target.select()}
                />
            )}
            <p className="menu-hint">A link holds only the name and what is drawn.</p>
            {links.length > 0 && (
                <ul className="link-list" aria-label="Your links">
                    {links.map((link) => (
                        <Row
                            key={link.token}
                            link={link}
                            onShow={() => {
                                setToken(link.token);
                                copy(addressOf(link));
                            }}
                        />
                    ))}
                </ul>
            )}
        </Field>
    );
}
