import { Preview, PreviewButtons, type Retouch, type Spot, type View } from '@likeness/preview';
import { type ReactNode, useRef } from 'react';
import { usePreviewProps, useStore } from '../../store/index.js';
import type { Scan } from '../art/backdrops.js';
import { zoneUnder } from '../art/regions.js';
import { Outline } from './Outline.js';
import { type Trace, Traces } from './Traces.js';

const CLUB_THEMES = ['hotline', 'cyberpunk'];

export type Side = 'left' | 'right';

export interface RoomProps {
    scan: Scan | null;
}

export interface RoomLayoutProps extends RoomProps {
    name: string;
    motif: 'scanner' | 'mirror';
    /** They stand left and right by turns. A trace starts at the element whose `data-card` is its id. */
    cards: readonly ReactNode[];
    traces: readonly Trace[];
    /** The zones to draw a line round. */
    outlined: readonly string[];
    retouch: Retouch | undefined;
    /** Said on the preview, such as what is being tried on. */
    caption?: string;
    /** Goes at the foot of the preview. */
    hint?: ReactNode;
    onPoint?(zone: string | null): void;
    onTap?(zone: string): void;
    /** While there is one, only it and the buttons can be used. */
    flyout: ReactNode;
    footer: ReactNode;
}

export function sideOf(cardIndex: number): Side {
    return cardIndex % 2 ? 'right' : 'left';
}

/** The character between two columns of cards. */
export function RoomLayout(props: RoomLayoutProps) {
    const { scan, cards, flyout, outlined, caption } = props;
    const preview = usePreviewProps();
    const isClub = useStore((state) => props.motif === 'mirror' && CLUB_THEMES.includes(state.theme));
    const shown = useRef<View | null>(null);
    const layTraces = useRef<() => void>(null);
    const isBusy = Boolean(flyout);
    const zoneOf = (spot: Spot | null) =>
        scan && spot?.pixel ? zoneUnder(scan.map, spot.view.drawing, spot.view.facing, spot.pixel) : null;
    const column = (side: Side) => (
        <div className="room-cards" data-side={side} inert={isBusy}>
            {cards.filter((_, i) => sideOf(i) === side)}
        </div>
    );
    return (
        <div className="room" role="tabpanel" aria-label={props.name} data-busy={isBusy || undefined}>
            {column('left')}
            {column('right')}
            {flyout}
            <div className="room-middle" data-motif={props.motif}>
                <div className={`room-preview ${isClub ? 'lk-club-mirror' : ''}`} inert={isBusy}>
                    <Preview
                        {...preview}
                        floor={null}
                        motif={isClub ? 'club' : props.motif}
                        label={props.motif === 'mirror' ? 'Mirror' : 'Body scan'}
                        retouch={props.retouch}
                        overlay={(view) => scan && <Outline map={scan.map} zones={outlined} view={view} />}
                        onView={(view) => {
                            shown.current = view;
                            layTraces.current?.();
                        }}
                        onHover={(spot) => props.onPoint?.(zoneOf(spot))}
                        onTap={(spot) => {
                            const zone = zoneOf(spot);
                            if (zone) {
                                props.onTap?.(zone);
                            }
                        }}
                    />
                </div>
                <p className="room-caption caption" role="status">
                    {caption}
                </p>
                <div className="room-buttons">
                    <PreviewButtons {...preview} />
                </div>
                {props.hint}
            </div>
            <div className="room-footer" inert={isBusy}>
                {props.footer}
            </div>
            <Traces ref={layTraces} view={shown} map={scan?.map} traces={props.traces} />
        </div>
    );
}
