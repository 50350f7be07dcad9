import { type ReactNode, useId } from 'react';

export interface Choice {
    id: string;
    name: string;
}

export interface ChoicesProps<Option extends Choice> {
    label: string;
    options: readonly Option[];
    value: string | null | undefined;
    onChange(option: Option): void;
    /** A picture in place of the name, which becomes its tooltip. */
    picture?(option: Option): ReactNode;
    className?: string;
}

/** One of a few, side by side. They are radio buttons, so the arrow keys choose. */
export function Choices<Option extends Choice>(props: ChoicesProps<Option>) {
    const { label, options, value, onChange, picture, className = picture ? 'chips' : 'segments' } = props;
    const group = useId();
    return (
        <div className={`choices ${className}`} role="radiogroup" aria-label={label}>
            {options.map((option) => (
                <label key={option.id} data-tip={picture && option.name}>
                    <input
                        type="radio"
                        name={group}
                        aria-label={option.name}
                        checked={option.id === value}
                        onChange={() => onChange(option)}
                    />
                    {picture ? picture(option) : option.name}
                </label>
            ))}
        </div>
    );
}
