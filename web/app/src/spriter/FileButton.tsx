import { type ReactNode, useRef } from 'react';
import { Button, Icon, type IconName } from '../widgets/index.js';

export interface FileButtonProps {
    accept: string;
    onFile(file: File): void;
    tone?: 'primary';
    children: string;
}

export function FileButton({ accept, onFile, tone, children }: FileButtonProps) {
    const input = useRef<HTMLInputElement>(null);
    return (
        <>
            <Button icon="upload" tone={tone} onClick={() => input.current?.click()}>
                {children}
            </Button>
            <input
                ref={input}
                type="file"
                accept={accept}
                hidden
                onChange={({ target }) => {
                    const file = target.files?.[0];
                    target.value = '';
                    if (file) {
                        onFile(file);
                    }
                }}
            />
        </>
    );
}

/** What a tool shows until it has a file. */
export function DropZone({ icon, title, children }: { icon: IconName; title: string; children: ReactNode }) {
    return (
        <div className="drop-zone">
            <Icon name={icon} />
            <h3>{title}</h3>
            {children}
        </div>
    );
}
