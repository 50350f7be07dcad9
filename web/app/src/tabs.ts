import type { ComponentType } from 'react';
import { AugmentsTab } from './augments/AugmentsTab.js';
import { CharacterTab } from './character/CharacterTab.js';
import { LoadoutTab } from './loadout/LoadoutTab.js';
import { SpeciesTab } from './species/SpeciesTab.js';
import { SpriterTab } from './spriter/SpriterTab.js';
import type { IconName } from './widgets/index.js';

export interface Tab {
    /** `/?tab=ID` opens it. */
    id: string;
    name: string;
    icon: IconName;
    /** It fills `.tab-body`, which has a fixed height on a desktop and grows on a phone. */
    Body: ComponentType;
}

export const TABS: [Tab, ...Tab[]] = [
    { id: 'character', name: 'Character', icon: 'person', Body: CharacterTab },
    { id: 'loadout', name: 'Loadout', icon: 'shirt', Body: LoadoutTab },
    { id: 'species', name: 'Species', icon: 'helix', Body: SpeciesTab },
    { id: 'augments', name: 'Augments+', icon: 'chip', Body: AugmentsTab },
    { id: 'spriter', name: 'Spriter', icon: 'layers', Body: SpriterTab },
];
