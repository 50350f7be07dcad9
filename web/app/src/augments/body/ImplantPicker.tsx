import { useMemo } from 'react';
import { Icon } from '../../widgets/index.js';
import type { CharacterInfo } from '../character-info.js';
import type { FlyoutProps } from '../room/Flyout.js';
import { Picker } from '../room/Picker.js';
import { installImplant } from './actions.js';
import { implantChoices } from './options.js';

/** Its title is its slot. */
export function ImplantPicker({ info, ...flyout }: FlyoutProps & { info: CharacterInfo }) {
    const slot = flyout.title;
    return (
        <Picker
            {...flyout}
            shape="rows"
            groups={useMemo(() => implantChoices(info, slot), [info, slot])}
            thumb={({ entry }) => <Icon name={entry ? (entry.visible ? 'eye' : 'chip') : 'none'} />}
            onPick={({ entry }) => installImplant(info, slot, entry)}
        />
    );
}
