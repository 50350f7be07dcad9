import { useLayoutEffect } from 'react';
import { useStore } from '../store/index.js';
import { TABS } from '../tabs.js';
import { Icon, moveAmongTabs, Tooltip, tabProps, useSteadyControls } from '../widgets/index.js';
import { openTab, readQuery } from './address.js';
import { Boundary } from './Boundary.js';
import { HistoryButtons } from './HistoryButtons.js';
import { Messages, SaveLamp } from './Messages.js';
import { Randomise } from './Randomise.js';
import { SaveSlots } from './SaveSlots.js';
import { ShareMenu } from './ShareMenu.js';
import { ThemeMenu } from './ThemeMenu.js';

function Brand() {
    return (
        <div className="brand">
            <svg viewBox="2 2 12 12" aria-hidden="true">
                <path d="M6 2h2v12H2v-2h1v-1h2v-1h1V9H5V8H4V4h1V3h1zM6 5h1v2H6z" />
                <path d="M10 2H8v12h6v-2h-1v-1h-2v-1h-1V9h1V8h1V4h-1V3h-1zM9 5h1v2H9z" />
            </svg>
            <h1>Likeness</h1>
            <SaveLamp />
        </div>
    );
}

export function App() {
    useSteadyControls();
    const isReady = useStore((state) => Boolean(state.wardrobe));
    const theme = useStore((state) => state.theme);
    useLayoutEffect(() => {
        document.documentElement.dataset.theme = theme;
    }, [theme]);
    const tabId = useStore((state) => state.tab ?? readQuery('tab')?.toLowerCase());
    const catalogue = useStore((state) => (isReady ? state.wardrobe.catalogue : undefined));
    const tabs = TABS.filter(({ isFilled }) => !isFilled || (catalogue && isFilled(catalogue)));
    const tab = tabs.find(({ id }) => id === tabId) ?? TABS[0];
    return (
        <div className="window">
            <header className="title-bar">
                <Brand />
                <div className="tabs" role="tablist" aria-label="Setup" onKeyDown={moveAmongTabs}>
                    {tabs.map(({ id, name, icon }) => (
                        <button key={id} type="button" {...tabProps(id === tab.id, () => openTab(id))}>
                            <Icon name={icon} />
                            {name}
                        </button>
                    ))}
                </div>
                <div className="tools">
                    {isReady && (
                        <>
                            <HistoryButtons />
                            <Randomise />
                            <ShareMenu />
                        </>
                    )}
                    <ThemeMenu />
                </div>
            </header>
            <main className="window-body">
                {isReady && <SaveSlots />}
                {isReady ? (
                    <div className="tab-body" role="tabpanel" aria-label={tab.name}>
                        <Boundary key={tab.id}>
                            <tab.Body />
                        </Boundary>
                    </div>
                ) : (
                    <p className="starting caption">Opening the wardrobe…</p>
                )}
            </main>
            <Messages />
            <Tooltip />
        </div>
    );
}
