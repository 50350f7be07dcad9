import { useEffect, useRef, useState } from 'react';
import { request, useStore } from '../store/index.js';

export interface Answer<Value> {
    /** The latest. It stays while the next is made, and if that fails. */
    value?: Value;
    error?: string;
    isPending: boolean;
}

/**
 * What a route answers to a body, asked again after each save of the wardrobe. One request is out at a time, so
 * a drag asks as fast as the server answers. Without a body there is no answer.
 */
export function useAnswer<Value>(
    url: string,
    body: string | undefined,
    read: (response: Response) => Promise<Value>,
): Answer<Value> {
    const version = useStore((state) => state.constants.version);
    const isOnline = useStore((state) => state.connection === 'open');
    const key = body && isOnline ? `${version} ${url} ${body}` : undefined;
    const [last, setLast] = useState<{ key?: string; value?: Value; error?: string }>({});
    const isAsking = useRef(false);
    if (!body && last.key) {
        setLast({});
    }
    useEffect(() => {
        if (!key || key === last.key || isAsking.current) {
            return;
        }
        isAsking.current = true;
        request(url, { method: 'POST', body })
            .then(read)
            .then(
                (value) => ({ value }),
                ({ message }: Error) => ({ value: last.value, error: message }),
            )
            .then((outcome) => {
                isAsking.current = false;
                setLast({ key, ...outcome });
            });
    }, [key, last, url, body, read]);
    return { value: last.value, error: last.error, isPending: Boolean(key) && key !== last.key };
}
