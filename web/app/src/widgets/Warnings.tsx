import { Icon } from './Icon.js';

/** What is amiss with the thing beside it. It takes no room while nothing is. */
export function Warnings({ messages }: { messages: readonly string[] }) {
    return [...new Set(messages)].map((message) => (
        <p key={message} className="warning" role="status">
            <Icon name="warning" />
            {message}
        </p>
    ));
}
