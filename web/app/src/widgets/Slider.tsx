import type { CSSProperties } from 'react';

export interface SliderProps {
    label: string;
    value: number;
    min: number;
    max: number;
    step?: number;
    /** The value in words. */
    text?: string;
    className?: string;
    onChange(value: number): void;
}

export function Slider({ label, text, className = '', onChange, ...range }: SliderProps) {
    const filled = (range.value - range.min) / (range.max - range.min);
    return (
        <input
            type="range"
            className={`slider ${className}`}
            style={{ '--filled': filled } as CSSProperties}
            aria-label={label}
            aria-valuetext={text}
            onChange={(event) => onChange(event.target.valueAsNumber)}
            {...range}
        />
    );
}
