import { type ReactNode, useState } from 'react';
import { matching, SearchBox } from '../widgets/index.js';

export interface Row {
    id: string;
    name: string;
    description?: string;
    /** The heading that it stands under. */
    group?: string;
    cost?: number;
    isTaken: boolean;
    /** The server's reason that it cannot be taken. */
    why?: string;
    toggle(): void;
    /** A further control, while it is taken. */
    detail?: ReactNode;
}

function RowSwitch({ row }: { row: Row }) {
    const why = row.isTaken ? undefined : row.why;
    const note = why ?? row.description;
    return (
        <div className="check-row">
            <button
                type="button"
                role="switch"
                className="switch"
                aria-label={row.name}
                aria-description={note}
                aria-checked={row.isTaken}
                aria-disabled={Boolean(why)}
                onClick={() => why || row.toggle()}
            >
                <span className="switch-track" />
                <b>{row.name}</b>
                <span className="check-cost">{row.cost || ''}</span>
                {note && <small>{note}</small>}
            </button>
            {row.isTaken && row.detail}
        </div>
    );
}

/** Things of which a character takes several. Groups come in the order of their first rows. */
export function Checklist({ name, rows, note }: { name: string; rows: Row[]; note?: string }) {
    const [query, setQuery] = useState('');
    const found = matching(rows, query, (row) => `${row.name} ${row.description ?? ''}`);
    const groups = [...new Set(rows.map(({ group }) => group))];
    const taken = rows.filter(({ isTaken }) => isTaken);
    return (
        <>
            <SearchBox label={`Search ${name.toLowerCase()}`} value={query} onChange={setQuery} />
            <p className="caption" role="status">
                {taken.length} taken
                {note && <span className="caption-note">{note}</span>}
            </p>
            <p className="check-taken">{taken.map((row) => row.name).join(', ') || 'None'}</p>
            <div className="trait-list">
                {groups.map((group) => {
                    const members = found.filter((row) => row.group === group);
                    return (
                        members.length > 0 && (
                            <section key={group ?? ''} aria-label={group}>
                                {group && <h3 className="caption">{group}</h3>}
                                {members.map((row) => (
                                    <RowSwitch key={row.id} row={row} />
                                ))}
                            </section>
                        )
                    );
                })}
                {found.length === 0 && <p>Nothing matches.</p>}
            </div>
        </>
    );
}

/** The save's own list is edited, so that a name that is hidden stays in it. */
export function toggled(saved: unknown, id: string, isTaken: boolean): unknown[] {
    const names = Array.isArray(saved) ? saved : [];
    const others = names.filter((name) => String(name).toLowerCase() !== id.toLowerCase());
    return isTaken ? others : [...others, id];
}
