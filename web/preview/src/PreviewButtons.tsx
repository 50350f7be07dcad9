import type { ReactNode } from 'react';
import type { Controls } from './controls.js';

/** An arrow that circles an upright axis. */
const ORBIT =
    'M4.5 5.3C2.3 6.1 1 7.2 1 8.5 1 11 5 13 10.5 13M8 9.8l3.2 3.2L8 16.2M15 12.3c2.4-.8 4-2.2 4-3.8 0-1.3-1.3-2.4-3.5-3.2M10 2v5';

interface KeyProps {
    label: string;
    pressed?: boolean;
    onClick(): void;
    children: ReactNode;
}

function Key({ label, pressed, onClick, children }: KeyProps) {
    return (
        <button
            type="button"
            className="lk-preview-key"
            aria-label={label}
            aria-pressed={pressed}
            title={label}
            onClick={onClick}
        >
            <svg viewBox="0 0 20 20" aria-hidden="true">
                {children}
            </svg>
        </button>
    );
}

export type PreviewButtonsProps = Pick<Controls, 'onTurn'> & Partial<Pick<Controls, 'lights' | 'onLights'>>;

/** Two turn buttons, with a light switch between them if there is an `onLights`. */
export function PreviewButtons({ onTurn, lights = true, onLights }: PreviewButtonsProps) {
    return (
        <div className="lk-preview-keys">
            <Key label="Turn left" onClick={() => onTurn(1)}>
                <path d={ORBIT} transform="matrix(-1 0 0 1 20 0)" />
            </Key>
            {onLights && (
                <Key label="Lights" pressed={lights} onClick={() => onLights(!lights)}>
                    <path
                        className="lk-preview-bulb"
                        d="M7.5 13c0-2-2.5-2.5-2.5-5.5a5 5 0 0 1 10 0c0 3-2.5 3.5-2.5 5.5z"
                    />
                    <path d="M7.5 15.5h5M9 18h2" />
                </Key>
            )}
            <Key label="Turn right" onClick={() => onTurn(-1)}>
                <path d={ORBIT} />
            </Key>
        </div>
    );
}
