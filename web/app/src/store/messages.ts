import { getState, type Message, setState } from './state.js';

const MOST_MESSAGES = 3;

let lastId = 0;

export function dismiss(id: number): void {
    setState({ messages: getState().messages.filter((message) => message.id !== id) });
}

/** Tells the player something, for as long as it takes to read. */
export function tell(
    tone: Message['tone'],
    text: string,
    details?: readonly string[],
    offer?: Message['offer'],
): void {
    const others = getState().messages.filter((message) => message.text !== text);
    setState({ messages: [...others, { id: ++lastId, tone, text, details, offer }].slice(-MOST_MESSAGES) });
}
