import { useEffect, useState } from 'react';

const DELAY_MS = 150;

/** Most drawings come too soon to need it, so at first it adds nothing to the page. */
export function Loader() {
    const [isDue, setDue] = useState(false);
    useEffect(() => {
        const timer = window.setTimeout(setDue, DELAY_MS, true);
        return () => window.clearTimeout(timer);
    }, []);
    return isDue && <div className="lk-preview-loader" role="status" aria-label="Drawing the character" />;
}
