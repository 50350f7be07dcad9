import { useEffect } from 'react';
import { travel, useStore } from '../store/index.js';
import { Button } from '../widgets/index.js';

function onKeyDown(event: KeyboardEvent): void {
    const key = event.key.toLowerCase();
    const isTyping = (event.target as Element).matches('input:not([type="range"], [type="radio"])');
    if ((event.ctrlKey || event.metaKey) && !event.altKey && !isTyping && (key === 'z' || key === 'y')) {
        event.preventDefault();
        travel(key === 'y' || event.shiftKey ? 'redo' : 'undo');
    }
}

export function HistoryButtons() {
    const canUndo = useStore((state) => state.canUndo);
    const canRedo = useStore((state) => state.canRedo);
    useEffect(() => {
        document.addEventListener('keydown', onKeyDown);
        return () => document.removeEventListener('keydown', onKeyDown);
    }, []);
    // Not `disabled`, which would drop the keyboard's focus at the last step.
    return (
        <div className="button-group">
            <Button icon="undo" label="Undo" aria-disabled={!canUndo} onClick={() => travel('undo')} />
            <Button icon="redo" label="Redo" aria-disabled={!canRedo} onClick={() => travel('redo')} />
        </div>
    );
}
