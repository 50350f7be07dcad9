// The character as the rooms read it.
import { entryById } from '../store/catalogue.js';
import type { Augment, Catalogue, CharacterView, Choices, Hidden, Style } from '../store/protocol.js';
import type { Limb } from './art/anatomy.js';

export interface CharacterInfo {
    catalogue: Catalogue;
    view: CharacterView;
    choices: Choices;
}

export function itemOn({ catalogue, view }: CharacterInfo, limb: Limb): Augment | undefined {
    return entryById(catalogue.augments, view.augments[limb]?.item);
}

export function styleOn({ catalogue, view }: CharacterInfo, limb: Limb): Style | undefined {
    const worn = view.augments[limb];
    return entryById(worn?.kind === 'finish' ? catalogue.finishes : catalogue.brands, worn?.id);
}

/** The style that a limb wears, if it is a recolourable one. */
export function finishOn(info: CharacterInfo, limb: Limb): Style | undefined {
    return info.view.augments[limb]?.kind === 'finish' ? styleOn(info, limb) : undefined;
}

export function implantIn({ catalogue, view }: CharacterInfo, slot: string) {
    return entryById(catalogue.implants, view.implants[slot]);
}

export type Preference = 'augments' | 'augment_limb_styles' | 'body_markings';

export function isAt({ key, member }: Hidden, preference: Preference, place: string): boolean {
    return key === preference && member?.toLowerCase() === place.toLowerCase();
}

/** What the save has for a limb, an implant's slot or a zone, and cannot be shown. */
export function hiddenAt({ view }: CharacterInfo, preference: Preference, place: string): Hidden[] {
    return view.hidden.filter((hidden) => isAt(hidden, preference, place));
}
