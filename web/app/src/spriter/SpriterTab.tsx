import { useStore } from '../store/index.js';
import { Icon, type IconName, moveAmongTabs, Panel, tabProps } from '../widgets/index.js';
import { useAnswer } from './answers.js';
import { Bench } from './Bench.js';
import { Import } from './Import.js';
import { LayerList } from './LayerList.js';
import { Lineup } from './Lineup.js';
import { readInspection } from './layers.js';
import { TryOn } from './TryOn.js';
import { setWorkbench, type Tool, useWorkbench } from './workbench.js';

const TOOLS: Record<Tool, { name: string; title: string; icon: IconName }> = {
    layers: { name: 'Layers', title: 'Inspector', icon: 'layers' },
    icon: { name: 'Try on', title: 'Your DMI', icon: 'sheet' },
    lineup: { name: 'Line-up', title: 'Every species', icon: 'picture' },
    import: { name: 'Import', title: 'Preferences', icon: 'badge' },
};

export function SpriterTab() {
    const tool = useWorkbench('tool');
    const trials = useWorkbench('trials');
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
                    {...tabProps(id === tool, () => setWorkbench({ tool: id as Tool, picked: undefined }))}
                >
                    <Icon name={icon} />
                    {name}
                </button>
            ))}
        </div>
    );
    return (
        <div className="spriter-tab staged">
            <Bench layers={inspection.value?.layers ?? []} />
            <Panel title={TOOLS[tool].title} className="editor toolbox" tools={tabs}>
                {tool === 'layers' && <LayerList inspection={inspection} />}
                {tool === 'icon' && <TryOn />}
                {tool === 'lineup' && <Lineup />}
                {tool === 'import' && <Import />}
            </Panel>
        </div>
    );
}
