import { Preview, PreviewButtons } from '@likeness/preview';
import { usePreviewProps } from '../store/index.js';
import { Panel } from '../widgets/index.js';

export function CharacterTab() {
    const preview = usePreviewProps();
    return (
        <Panel title="Character">
            <Preview {...preview} />
            <PreviewButtons {...preview} />
        </Panel>
    );
}
