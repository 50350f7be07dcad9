import { useMemo } from 'react';
import { Icon } from '../../widgets/index.js';
import type { Patient } from '../patient.js';
import type { FlyoutProps } from '../stage/Flyout.js';
import { Picker } from '../stage/Picker.js';
import { fitImplant } from './actions.js';
import { implantChoices } from './options.js';

/** Its title is its slot. */
export function ImplantPicker({ patient, ...flyout }: FlyoutProps & { patient: Patient }) {
    const slot = flyout.title;
    return (
        <Picker
            {...flyout}
            shape="rows"
            groups={useMemo(() => implantChoices(patient, slot), [patient, slot])}
            thumb={({ entry }) => <Icon name={entry ? (entry.visible ? 'eye' : 'chip') : 'none'} />}
            onPick={({ entry }) => fitImplant(patient, slot, entry)}
        />
    );
}
