import { useState } from 'react';
import { getState, type Preferences } from '../store/index.js';
import { Strip } from './Thumb.js';
import { useDrawn } from './useDrawn.js';

/** The player's own character, as it was when this first showed, with some preferences changed. */
export function Variant({ changes }: { changes: Preferences }) {
    const [character] = useState(() => getState().character);
    const plain = { ...character, height: undefined, body_size: undefined, ...changes };
    const url = useDrawn('/api/character/draw?canvas=tile&outfit=underwear', JSON.stringify(plain));
    return url && <Strip url={url} />;
}
