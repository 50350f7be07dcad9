// One control for each type of preference. What it means is the game's business.
import type { ReactNode } from 'react';
import { change, type Preference } from '../store/index.js';
import { ColorButton, Field, Slider, Switch } from '../widgets/index.js';

interface ControlProps {
    preference: Preference;
    value: unknown;
}

/** Longer texts get more than one line. */
const LONGEST_LINE = 300;
const THREE = [0, 1, 2];

const set = ({ key }: Preference, value: unknown) => change({ [key]: value }, key);
/** For a control that is pressed, whose changes are undone one by one. */
const choose = ({ key }: Preference, value: unknown) => change({ [key]: value });
/** A game's numbers are 32-bit floats. */
const tidy = (number: number) => Number(number.toPrecision(6));

function ChoiceControl({ preference, value }: ControlProps) {
    const { name, choices = [] } = preference;
    return (
        <select
            className="text-field"
            aria-label={name}
            value={choices.findIndex((choice) => choice.value === value)}
            onChange={(event) => choose(preference, choices[event.target.selectedIndex]?.value)}
        >
            {choices.map((choice, i) => (
                <option key={choice.value} value={i}>
                    {choice.name}
                </option>
            ))}
        </select>
    );
}

function ColorsControl({ preference, value }: ControlProps) {
    const given = Array.isArray(value) ? value : String(value ?? '').split(/(?=#)/);
    const isOne = preference.type === 'color';
    const colors = (isOne ? [0] : THREE).map((i): string => given[i] || '#ffffff');
    return (
        <div className="trait-row">
            {colors.map((color, i) => (
                <ColorButton
                    key={THREE[i]}
                    label={isOne ? preference.name : `${preference.name} ${i + 1}`}
                    value={color}
                    onChange={(next) =>
                        set(preference, isOne ? next : colors.map((each, j) => (j === i ? next : each)))
                    }
                />
            ))}
        </div>
    );
}

function SwitchesControl({ preference, value }: ControlProps) {
    const states = THREE.map((i) => Number(Array.isArray(value) ? (value[i] ?? 0) : value));
    return (
        <div className="trait-row" role="toolbar" aria-label={preference.name}>
            {THREE.map((i) => (
                <Switch
                    key={i}
                    label={`${i + 1}`}
                    isOn={Boolean(states[i])}
                    onChange={(isOn) =>
                        choose(
                            preference,
                            states.map((each, j) => (j === i ? Number(isOn) : each)),
                        )
                    }
                />
            ))}
        </div>
    );
}

function NumberControl({ preference, value }: ControlProps) {
    const { name, least = 0, most = 0, step = 1 } = preference;
    return (
        <Slider
            label={name}
            min={tidy(least)}
            max={tidy(most)}
            step={tidy(step) || 1}
            value={tidy(Number(value))}
            onChange={(next) => set(preference, next)}
        />
    );
}

function TextControl({ preference, value }: ControlProps) {
    const { name, most } = preference;
    const Tag = most && most > LONGEST_LINE ? 'textarea' : 'input';
    return (
        <Tag
            className="text-field"
            aria-label={name}
            autoComplete="off"
            maxLength={most || undefined}
            value={String(value ?? '')}
            onChange={(event) => set(preference, event.target.value)}
        />
    );
}

const CONTROLS: Record<Exclude<Preference['type'], 'switch' | 'list'>, (props: ControlProps) => ReactNode> = {
    choice: ChoiceControl,
    color: ColorsControl,
    colors: ColorsControl,
    switches: SwitchesControl,
    number: NumberControl,
    text: TextControl,
};

export function Control({ preference, value }: ControlProps) {
    const { name, type } = preference;
    if (type === 'switch') {
        return (
            <Switch
                label={name}
                isOn={Boolean(value)}
                onChange={(isOn) => choose(preference, Number(isOn))}
            />
        );
    }
    if (type === 'list') {
        return null;
    }
    const Inner = CONTROLS[type];
    return (
        <Field caption={name} note={type === 'number' ? `${tidy(Number(value))}` : undefined}>
            <Inner preference={preference} value={value} />
        </Field>
    );
}
