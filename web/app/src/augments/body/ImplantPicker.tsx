import { useMemo } from 'react';
import { act } from '../../store/index.js';
import { Icon } from '../../widgets/index.js';
import type { FlyoutProps } from '../stage/Flyout.js';
import { Picker } from '../stage/Picker.js';
import { implantChoices, type Patient } from './options.js';

/** Its title is its slot. */
export function ImplantPicker({ patient, ...flyout }: FlyoutProps & { patient: Patient }) {
    const slot = flyout.title;
    return (
        <Picker
            {...flyout}
            shape="rows"
            groups={useMemo(() => implantChoices(patient, slot), [patient, slot])}
            thumb={({ value, isVisible }) => <Icon name={value ? (isVisible ? 'eye' : 'chip') : 'none'} />}
            onPick={({ value }) =>
                act('set_internal_implant_aug', { internal_implant_slot: slot, augment_path: value })
            }
        />
    );
}
