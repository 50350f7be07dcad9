import { useEffect, useRef } from 'react';
import { characterKey, tell, useStore } from '../store/index.js';
import { Button, Field, Popover } from '../widgets/index.js';

/** Says so when the character on screen comes to have more that cannot be shown. */
function useNews(lines: readonly string[]): void {
    const character = useStore(characterKey);
    const last = useRef({ character, lines });
    useEffect(() => {
        const before = last.current;
        const added = lines.filter((line) => !before.lines.includes(line));
        last.current = { character, lines };
        if (before.character === character && added.length > 0) {
            tell('note', 'This is kept, but no longer shows:', added);
        }
    }, [character, lines]);
}

/** What the save holds that this wardrobe, or this body, cannot show. */
export function Hidden() {
    const lines = [
        ...new Set(
            useStore((state) => state.confirmed.hidden).map(({ name, why }) =>
                name && !why.includes(name) ? `${name}: ${why}` : why,
            ),
        ),
    ];
    useNews(lines);
    return (
        lines.length > 0 && (
            <Popover
                label="Not shown"
                className="hidden-list"
                opener={(opens) => (
                    <Button
                        icon="hidden"
                        label={`${lines.length} not shown`}
                        className="hidden-count"
                        {...opens}
                    >
                        {lines.length}
                    </Button>
                )}
            >
                {() => (
                    <Field caption="Saved, but not shown">
                        <ul>
                            {lines.map((line) => (
                                <li key={line}>{line}</li>
                            ))}
                        </ul>
                    </Field>
                )}
            </Popover>
        )
    );
}
