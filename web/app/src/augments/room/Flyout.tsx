import {
    type CSSProperties,
    type ReactNode,
    type RefObject,
    useEffect,
    useEffectEvent,
    useLayoutEffect,
    useRef,
} from 'react';
import { Button } from '../../widgets/index.js';
import type { Side } from './RoomLayout.js';

export const PREVIEW_BUTTONS = '.room-buttons';
/** Each of these changes only how the body is shown. */
const VIEW_CONTROLS = `${PREVIEW_BUTTONS}, .rooms-outfit, .room-hint`;

export interface FlyoutProps {
    /** The keyboard goes back to the button whose `data-opens` this is. */
    title: string;
    side: Side;
    /** The `data-card` that it opens over. */
    card: string;
    onClose(): void;
}

interface OwnProps {
    /** What takes the keyboard first, if not the flyout itself. */
    firstRef?: RefObject<HTMLElement | null>;
    /** What it needs below its heading and a search box. Without this it is as tall as the stage. */
    contentHeight?: number;
    /** It holds work that a stray press must not lose. */
    isPinned?: boolean;
    children: ReactNode;
}

/** A plate over one side of the stage. Escape closes it, and so does a press elsewhere. */
export function Flyout(props: FlyoutProps & OwnProps) {
    const { title, side, card, onClose, firstRef, contentHeight, children } = props;
    const ref = useRef<HTMLDivElement>(null);
    useLayoutEffect(() => {
        const flyout = ref.current as HTMLDivElement;
        const stage = flyout.parentElement as HTMLElement;
        const anchor = stage.querySelector(`[data-card="${CSS.escape(card)}"]`) ?? stage;
        flyout.style.setProperty(
            '--anchor',
            `${Math.round(anchor.getBoundingClientRect().top - stage.getBoundingClientRect().top)}px`,
        );
    }, [card]);
    const close = useEffectEvent(onClose);
    const dismiss = useEffectEvent(() => props.isPinned || onClose());
    useEffect(() => {
        const flyout = ref.current as HTMLDivElement;
        const stage = flyout.parentElement as HTMLElement;
        (firstRef?.current ?? flyout).focus({ preventScroll: true });
        // On a phone it covers the lower half of the screen, and the body must be in the upper.
        if (getComputedStyle(flyout).position === 'fixed') {
            stage.scrollIntoView();
        }
        const listening = new AbortController();
        const options = { signal: listening.signal, capture: true };
        const onPress = ({ target }: MouseEvent) => {
            if (!flyout.contains(target as Node) && !(target as Element).closest(VIEW_CONTROLS)) {
                dismiss();
            }
        };
        const onKey = (event: KeyboardEvent) => {
            if (event.key === 'Escape' && !flyout.querySelector('.popover:popover-open')) {
                event.preventDefault();
                close();
            }
        };
        // Not `pointerdown`, which also comes for the second press of the double click that opened it.
        document.addEventListener('mousedown', onPress, options);
        document.addEventListener('keydown', onKey, options);
        return () => {
            listening.abort();
            if (
                document.activeElement === document.body ||
                document.activeElement?.closest(PREVIEW_BUTTONS)
            ) {
                // An undo may have taken the opener away, or disabled it.
                const places = [
                    `[data-opens="${CSS.escape(title)}"]`,
                    `[data-card="${CSS.escape(card)}"] button`,
                ];
                places
                    .flatMap((place) => [...stage.querySelectorAll<HTMLElement>(`${place}:enabled`)])[0]
                    ?.focus({ preventScroll: true });
            }
        };
    }, [title, card, firstRef]);
    return (
        <div
            ref={ref}
            className="panel flyout"
            role="dialog"
            aria-label={title}
            tabIndex={-1}
            data-side={side}
            style={{ '--content': contentHeight && `${contentHeight}px` } as CSSProperties}
        >
            <header className="panel-head">
                <h2>{title}</h2>
                <Button icon="close" label="Close" tone="quiet" onClick={onClose} />
            </header>
            {children}
        </div>
    );
}
