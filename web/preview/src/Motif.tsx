// What each kind of view draws over its floor. None of it moves or takes the pointer.
import { memo, type ReactNode } from 'react';
import { TILE } from './drawing.js';

export type MotifName = 'portrait' | 'mirror' | 'scanner' | 'club' | 'chamber';

const CORNERS = ['top-left', 'top-right', 'bottom-left', 'bottom-right'];

/** Drawn for the top left corner, and flipped into the others. */
function Corners({ mark, children }: { mark: string; children: ReactNode }) {
    return CORNERS.map((corner) => (
        <svg key={corner} className={`lk-preview-${mark}`} data-corner={corner} aria-hidden="true">
            {children}
        </svg>
    ));
}

function Keylined({ path, tone = 'mark' }: { path: string; tone?: 'mark' | 'accent' | 'metal' | 'glint' }) {
    return <path className={`lk-preview-${tone}`} d={path} />;
}

function Portrait() {
    return (
        <Corners mark="corner">
            <Keylined path="M7 7h25l-3 3H10v19l-3 3zM35 7h5l-3 3h-5zM7 35l3-3v5l-3 3z" />
            <Keylined path="M14 14h7l-7 7z" tone="accent" />
        </Corners>
    );
}

function Mirror() {
    return (
        <>
            <div className="lk-preview-bevel" />
            <Corners mark="glass">
                <Keylined
                    path="M16 46 46 16h4L16 50zM22 50l22-22h2L22 52zM24 30l8-8h2l-10 10z"
                    tone="glint"
                />
            </Corners>
            <Corners mark="clip">
                <Keylined path="M0 1h10l5 4v14l-5 4H0z" tone="metal" />
                <path className="lk-preview-shine" d="M0 1h10l5 4v2l-5-4H0z" />
                <path className="lk-preview-shade" d="M0 20h10l5-4v3l-5 4H0z" />
                <circle className="lk-preview-screw" cx="6.5" cy="12" r="3" />
                <path className="lk-preview-screw-groove" d="m4.5 14 4-4" />
            </Corners>
        </>
    );
}

function Rule({ side, scale, floor }: { side: string; scale: number; floor: number }) {
    const height = TILE * scale;
    const marks = Array.from({ length: TILE / 2 + 1 }, (_, i) => 2 * i);
    const levelOf = (pixels: number) => Math.min(height - 1, height - pixels * scale);
    const ticks = (pixels: number[], length: number) =>
        pixels.map((mark) => `M0 ${levelOf(mark)}h${length}v1H0z`).join('');
    const long = marks.filter((mark) => mark % 8 === 0);
    return (
        <svg
            className="lk-preview-rule"
            data-side={side}
            style={{ top: floor - height, height }}
            aria-hidden="true"
        >
            <Keylined path={`${ticks(marks, 6)}M0 0h2v${height}H0z`} />
            <Keylined path={ticks(long, 12)} tone="accent" />
            {side === 'left' &&
                scale >= 2 &&
                long.map((mark) => (
                    <text key={mark} x="16" y={levelOf(mark) + 3.5}>
                        {mark}
                    </text>
                ))}
        </svg>
    );
}

interface MotifProps {
    name: MotifName;
    /** The fitted scale and floor, which no zoom or pan changes. */
    scale: number;
    floor: number;
}

export const Motif = memo(function Motif({ name, scale, floor }: MotifProps) {
    return (
        <div className="lk-preview-motif">
            {name === 'portrait' && <Portrait />}
            {name === 'mirror' && <Mirror />}
            {name === 'scanner' && (
                <>
                    <Rule side="left" scale={scale} floor={floor} />
                    <Rule side="right" scale={scale} floor={floor} />
                    <Corners mark="corner">
                        <Keylined path="M7 7h12v2H9v10H7z" tone="accent" />
                    </Corners>
                </>
            )}
        </div>
    );
});
