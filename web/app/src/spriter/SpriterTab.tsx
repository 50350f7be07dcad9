import { useStore } from '../store/index.js';
import { Icon, type IconName, moveAmongTabs, Panel, tabProps } from '../widgets/index.js';
import { useAnswer } from './answers.js';
import { Import } from './Import.js';
import { LayerList } from './LayerList.js';
import { Lineup } from './Lineup.js';
import { readInspection } from './layers.js';
import { SpriterPreview } from './SpriterPreview.js';
import { setSpriterState, type Tool, useSpriterState } from './spriter-state.js';
import { TryOn } from './TryOn.js';

const TOOLS: Record<Tool, { name: string; title: string; icon: IconName }> = {
    layers: { name: 'Layers', title: 'Inspector', icon: 'layers' },
    icon: { name: 'Try on', title: 'Your DMI', icon: 'grid' },
    lineup: { name: 'Line-up', title: 'Every species', icon: 'picture' },
    import: { name: 'Import', title: 'Preferences', icon: 'badge' },
};

export function SpriterTab() {
    const tool = useSpriterState('tool');
    const trials = useSpriterState('trials');
    const character = useStore((state) => state.character);
    const inspection = useAnswer(
        '/api/fitting/layers',
        JSON.stringify({ character, try_on: trials }),
        readInspection,
    );
    const tabs = (
        <div className="tool-tabs" role="tablist" aria-label="Tools" onKeyDown={moveAmongTabs}>
            {Object.entries(TOOLS).map(([id, { name, icon }]) => (
                <button
                    key={id}
                    type="button"
                    {...tabProps(id === tool, () => setSpriterState({ tool: id as Tool, picked: undefined }))}
                >
                    <Icon name={icon} />
                    {name}
                </button>
            ))}
        </div>
    );
    return (
        <div className="spriter-tab staged">
            <SpriterPreview layers={inspection.value?.layers ?? []} />
            <Panel title={TOOLS[tool].title} className="editor toolbox" tools={tabs}>
                {tool === 'layers' && <LayerList inspection={inspection} />}
                {tool === 'icon' && <TryOn />}
                {tool === 'lineup' && <Lineup />}
                {tool === 'import' && <Import />}
            </Panel>
        </div>
    );
}
