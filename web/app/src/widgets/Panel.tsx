import { type ReactNode, useId } from 'react';

export interface PanelProps {
    title: string;
    /** Shown at the end of the heading's line. */
    tools?: ReactNode;
    className?: string;
    children: ReactNode;
}

/** A titled plate in the theme's material. */
export function Panel({ title, tools, className = '', children }: PanelProps) {
    const id = useId();
    return (
        <section className={`panel ${className}`} aria-labelledby={id}>
            <header className="panel-head">
                <h2 id={id}>{title}</h2>
                {tools}
            </header>
            {children}
        </section>
    );
}

/** A captioned control. The caption is for the eye: the control has its own name. */
export function Field({ caption, note, children }: { caption: string; note?: string; children: ReactNode }) {
    return (
        <div className="field">
            <div className="caption">
                {caption}
                {note && <span className="caption-note">{note}</span>}
            </div>
            {children}
        </div>
    );
}
