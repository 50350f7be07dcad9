import { change, type Preference, refusalOf, useStore } from '../store/index.js';
import { Choices } from '../widgets/index.js';
import { Checklist, type Row, toggled } from './Checklist.js';

/** A preference of the type `list`, such as languages. */
export function ListPreference({ preference }: { preference: Preference }) {
    const { key, name, choices = [], levels } = preference;
    const saved = useStore((state) => state.character[key]);
    const shown = useStore((state) => state.view.preferences[key]);
    const refusals = useStore((state) => state.choices.preferences[key]);
    const taken: Record<string, unknown> = Array.isArray(shown)
        ? Object.fromEntries(shown.map((id) => [id, true]))
        : { ...(shown as object) };
    // What is shown may be the species' defaults, which the save does not have yet.
    const setLevel = (id: string, level: unknown) => change({ [key]: { ...taken, [id]: level } });
    const names = [...new Set([...(Array.isArray(saved) ? saved : []), ...Object.keys(taken)])];
    const options = (levels ?? []).map((level) => ({ ...level, id: `${level.value}` }));
    const rows = choices.map((choice): Row => {
        const id = `${choice.value}`;
        const isTaken = taken[id] != null;
        return {
            ...choice,
            id,
            isTaken,
            why: refusalOf(refusals, id)?.why,
            toggle: () =>
                levels
                    ? setLevel(id, isTaken ? null : levels[0]?.value)
                    : change({ [key]: toggled(names, id, isTaken) }),
            detail: options.length > 1 && (
                <Choices
                    label={`${choice.name} level`}
                    options={options}
                    value={`${taken[id]}`}
                    onChange={({ value }) => setLevel(id, value)}
                />
            ),
        };
    });
    return <Checklist name={name} rows={rows.sort((a, b) => a.name.localeCompare(b.name))} />;
}
