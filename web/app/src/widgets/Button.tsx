import type { ComponentProps } from 'react';
import { Icon, type IconName } from './Icon.js';

export interface ButtonProps extends ComponentProps<'button'> {
    icon?: IconName;
    /** The name and tooltip of a button that shows only its icon. */
    label?: string;
    tone?: 'primary' | 'quiet' | 'danger';
}

export function Button({ icon, label, tone, className = '', children, ...rest }: ButtonProps) {
    return (
        <button
            type="button"
            className={`button ${className}`}
            data-tone={tone}
            data-square={children ? undefined : true}
            data-tip={label}
            aria-label={label}
            {...rest}
        >
            {icon && <Icon name={icon} />}
            {children && <span className="button-text">{children}</span>}
        </button>
    );
}

export interface SwitchProps {
    label: string;
    isOn: boolean;
    onChange(isOn: boolean): void;
}

export function Switch({ label, isOn, onChange }: SwitchProps) {
    return (
        <button
            type="button"
            role="switch"
            className="switch"
            aria-checked={isOn}
            onClick={() => onChange(!isOn)}
        >
            <span className="switch-track" />
            {label}
        </button>
    );
}
