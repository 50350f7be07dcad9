import type { Ref } from 'react';
import { Icon } from './Icon.js';

export interface SearchBoxProps {
    label: string;
    value: string;
    onChange(value: string): void;
    /** Down or Enter: go on to the results. */
    onLeave?(): void;
    ref?: Ref<HTMLInputElement>;
}

export function SearchBox({ label, value, onChange, onLeave, ref }: SearchBoxProps) {
    return (
        <label className="search">
            <Icon name="search" />
            <input
                ref={ref}
                type="search"
                aria-label={label}
                placeholder="Search"
                autoComplete="off"
                spellCheck={false}
                value={value}
                onChange={(event) => onChange(event.target.value)}
                onKeyDown={(event) => {
                    if (onLeave && (event.key === 'ArrowDown' || event.key === 'Enter')) {
                        event.preventDefault();
                        onLeave();
                    }
                }}
            />
        </label>
    );
}
