import { keep, useStore } from '../store/index.js';
import { Button, Choices, Popover } from '../widgets/index.js';
import { THEMES } from './themes.js';

export function ThemeMenu() {
    const theme = useStore((state) => state.theme);
    return (
        <Popover label="Themes" opener={(opens) => <Button icon="palette" label="Theme" {...opens} />}>
            {() => (
                <Choices
                    label="Theme"
                    className="theme-cards"
                    options={THEMES}
                    value={theme}
                    onChange={({ id }) => keep({ theme: id })}
                    picture={({ id, name }) => (
                        <span className="theme-card" data-theme={id}>
                            {name}
                        </span>
                    )}
                />
            )}
        </Popover>
    );
}
