import type { ComponentType } from 'react';
import { AugmentsTab } from './augments/AugmentsTab.js';
import { CharacterTab } from './character/CharacterTab.js';
import { LoadoutTab } from './loadout/LoadoutTab.js';
import { SpeciesTab } from './species/SpeciesTab.js';
import { SpriterTab } from './spriter/SpriterTab.js';
import type { Catalogue } from './store/index.js';
import { TraitsTab } from './traits/TraitsTab.js';
import type { IconName } from './widgets/index.js';

export interface Tab {
    /** `/?tab=ID` opens it. */
    id: string;
    name: string;
    icon: IconName;
    /** It fills `.tab-body`, which has a fixed height on a desktop and grows on a phone. */
    Body: ComponentType;
    /** For a tab that only some wardrobes fill. */
    isFilled?(catalogue: Catalogue): boolean;
}

export const TABS: [Tab, ...Tab[]] = [
    { id: 'character', name: 'Character', icon: 'person', Body: CharacterTab },
    { id: 'loadout', name: 'Loadout', icon: 'shirt', Body: LoadoutTab },
    { id: 'species', name: 'Species', icon: 'helix', Body: SpeciesTab },
    { id: 'augments', name: 'Augments+', icon: 'chip', Body: AugmentsTab },
    {
        id: 'traits',
        name: 'Traits',
        icon: 'spark',
        Body: TraitsTab,
        isFilled: ({ quirks, preferences }) => quirks.length + preferences.length > 0,
    },
    { id: 'spriter', name: 'Spriter', icon: 'layers', Body: SpriterTab },
];
