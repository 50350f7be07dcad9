import { useEffect, useState } from 'react';
import { request } from '../store/index.js';

/** A PNG that the server draws afresh, as a data URL. A `body` is posted. */
export function useDrawn(url: string | undefined, body?: string): string | undefined {
    const [drawn, setDrawn] = useState<string>();
    useEffect(() => {
        let isWanted = true;
        const draw = async (from: string) => {
            const response = await request(from, { method: body ? 'POST' : 'GET', body, cache: 'no-store' });
            const bytes = new Uint8Array(await response.arrayBuffer());
            if (isWanted) {
                setDrawn(
                    `data:image/png;base64,${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''))}`,
                );
            }
        };
        if (url) {
            // It is only an illustration: what it stands for has a name too.
            draw(url).catch(() => {});
        }
        return () => {
            isWanted = false;
        };
    }, [url, body]);
    return drawn;
}
