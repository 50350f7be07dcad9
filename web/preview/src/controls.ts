import { useCallback, useEffect, useState } from 'react';
import { type Facing, turned } from './drawing.js';

const TURNTABLE_QUARTER_MS = 650;

/** The turn and the light switch. Their owner hands the same ones to every view that shares them. */
export interface Controls {
    facing: Facing;
    lights: boolean;
    /** +1 goes from south to west: see `turned`. */
    onTurn(quarters: number): void;
    onLights(lights: boolean): void;
}

/** They start facing south, with the lights on. */
export function useControls(): Controls {
    const [facing, setFacing] = useState<Facing>('south');
    const [lights, onLights] = useState(true);
    const onTurn = useCallback((quarters: number) => setFacing((last) => turned(last, quarters)), []);
    return { facing, lights, onTurn, onLights };
}

/** Turns a quarter at a time, resting while the window is hidden or unfocused. */
export function useTurntable(isOn: boolean, onTurn: (quarters: number) => void): void {
    useEffect(() => {
        if (!isOn) {
            return undefined;
        }
        const timer = window.setInterval(() => {
            if (!document.hidden && document.hasFocus()) {
                onTurn(1);
            }
        }, TURNTABLE_QUARTER_MS);
        return () => window.clearInterval(timer);
    }, [isOn, onTurn]);
}
