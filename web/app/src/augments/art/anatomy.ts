// The body's parts.

export const ZONE_NAMES = {
    head: 'Head',
    chest: 'Chest',
    r_arm: 'Right Arm',
    l_arm: 'Left Arm',
    r_hand: 'Right Hand',
    l_hand: 'Left Hand',
    r_leg: 'Right Leg',
    l_leg: 'Left Leg',
} as const;

export type Zone = keyof typeof ZONE_NAMES;

/** Row by row as the cards stand, with the character's right on the viewer's left. */
export const ZONES = Object.keys(ZONE_NAMES) as Zone[];

export const LIMB_ZONES = {
    Head: ['head'],
    Chest: ['chest'],
    'Right Arm': ['r_arm', 'r_hand'],
    'Left Arm': ['l_arm', 'l_hand'],
    'Right Leg': ['r_leg'],
    'Left Leg': ['l_leg'],
} as const satisfies Record<string, readonly Zone[]>;

export type Limb = keyof typeof LIMB_ZONES;

export const LIMBS = Object.keys(LIMB_ZONES) as Limb[];

export function limbOf(zone: string | null | undefined): Limb | undefined {
    return LIMBS.find((limb) => LIMB_ZONES[limb].some((own) => own === zone));
}

export function isLeg(zone: Zone): boolean {
    return zone.endsWith('_leg');
}

/** The same part on the other side. The head and chest are their own. */
export function pairOf(zone: Zone): Zone {
    return zone.replace(/^[lr]_/, (side) => (side === 'l_' ? 'r_' : 'l_')) as Zone;
}
