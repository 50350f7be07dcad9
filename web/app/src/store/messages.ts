import { getState, type Message, setState } from './state.js';

const MOST_MESSAGES = 3;
const NOTE_MS = 5000;

let lastId = 0;

export function dismiss(id: number): void {
    setState({ messages: getState().messages.filter((message) => message.id !== id) });
}

/** Tells the player something. A bare note goes by itself; the rest stay until dismissed. */
export function tell(tone: Message['tone'], text: string, details?: readonly string[]): void {
    const id = ++lastId;
    const others = getState().messages.filter((message) => message.text !== text);
    setState({ messages: [...others, { id, tone, text, details }].slice(-MOST_MESSAGES) });
    if (tone === 'note' && !details?.length) {
        window.setTimeout(dismiss, NOTE_MS, id);
    }
}
