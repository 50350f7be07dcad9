import type { Action, Update } from './protocol.js';

const FIRST_RETRY_MS = 200;
const LAST_RETRY_MS = 3000;

export interface SocketEvents {
    /** `isFirst` is true for the whole state that opens each connection. */
    onUpdate(update: Update, isFirst: boolean): void;
    onLost(): void;
}

/** Stays connected as one window. What is sent while it is not is dropped. */
export function openSocket({ onUpdate, onLost }: SocketEvents): (action: Action & { seq?: number }) => void {
    const windowId = crypto.getRandomValues(new Uint32Array(3)).join('-');
    const url = `${location.origin.replace(/^http/, 'ws')}/socket?window=${windowId}`;
    let greeted: WebSocket | null = null;
    let retryMs = FIRST_RETRY_MS;
    const connect = () => {
        const socket = new WebSocket(url);
        socket.onmessage = ({ data }) => {
            const isFirst = greeted !== socket;
            greeted = socket;
            retryMs = FIRST_RETRY_MS;
            onUpdate(JSON.parse(data), isFirst);
        };
        socket.onclose = () => {
            greeted = null;
            onLost();
            // Spread out, so that a server's players do not all come back at once.
            window.setTimeout(connect, retryMs * (0.5 + Math.random() / 2));
            retryMs = Math.min(retryMs * 2, LAST_RETRY_MS);
        };
    };
    connect();
    return (action) => greeted?.send(JSON.stringify(action));
}
