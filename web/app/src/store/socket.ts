import type { PageMessage, Update } from './protocol.js';

const FIRST_RETRY_MS = 200;
const LAST_RETRY_MS = 3000;
/** After this much quiet the server is asked for a sign of life, and after as much again the connection is lost. */
const QUIET_MS = 2000;
/** How much longer a silent connection is kept. It doubles each time, in case the connection is only slow. */
const FIRST_PATIENCE_MS = 2000;
const LAST_PATIENCE_MS = 60_000;

export interface SocketEvents {
    /** The save slot to start at, if the server does not know this window. */
    saveSlot(): number | undefined;
    /** `isFirst` is true for the whole state that opens each connection. */
    onUpdate(update: Update, isFirst: boolean): void;
    onLost(): void;
}

/** Stays connected as one window. What is sent while it is not is dropped. */
export function openSocket({ saveSlot, onUpdate, onLost }: SocketEvents): (message: PageMessage) => void {
    const windowId = crypto.getRandomValues(new Uint32Array(3)).join('-');
    const url = `${location.origin.replace(/^http/, 'ws')}/socket?window=${windowId}`;
    let greeted: WebSocket | null = null;
    let retryMs = FIRST_RETRY_MS;
    let patienceMs = FIRST_PATIENCE_MS;
    let timer = 0;
    const send = (message: PageMessage) => greeted?.send(JSON.stringify(message));
    const after = (ms: number, then: () => void) => {
        window.clearTimeout(timer);
        timer = window.setTimeout(then, ms);
    };
    const connect = () => {
        const socket = new WebSocket(saveSlot() ? `${url}&slot=${saveSlot()}` : url);
        const giveUp = () => {
            socket.onmessage = socket.onclose = greeted = null;
            socket.close();
            onLost();
            // Spread out, so that a server's players do not all come back at once.
            after(retryMs * (0.5 + Math.random() / 2), connect);
            retryMs = Math.min(retryMs * 2, LAST_RETRY_MS);
        };
        const onSilence = () => {
            onLost();
            after(patienceMs, () => {
                patienceMs = Math.min(patienceMs * 2, LAST_PATIENCE_MS);
                giveUp();
            });
        };
        const onQuiet = () => {
            send({ action: 'ping' });
            after(QUIET_MS, onSilence);
        };
        socket.onmessage = ({ data }) => {
            const update: Update = JSON.parse(data);
            const isFirst = greeted !== socket;
            greeted = socket;
            retryMs = FIRST_RETRY_MS;
            patienceMs = update.pong ? FIRST_PATIENCE_MS : patienceMs;
            after(QUIET_MS, onQuiet);
            onUpdate(update, isFirst);
        };
        socket.onclose = giveUp;
        after(QUIET_MS, onQuiet);
    };
    connect();
    return send;
}
