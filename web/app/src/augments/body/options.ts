// What each socket offers this character. The rules are those of src/character/read_augments.c.
import { type Augment, type Catalogue, entryById, fits, type LimbSet } from '../../store/catalogue.js';
import type { CharacterView } from '../../store/protocol.js';
import type { Group } from '../../widgets/grid-layout.js';
import { isLeg, LIMB_ZONES, type Limb } from '../art/anatomy.js';
import type { LimbLook } from '../art/limbs.js';
import type { LimbTrial } from '../art/try-on.js';
import type { Option } from '../stage/Picker.js';

const NONE = { id: '', title: 'None', value: null };

export interface Patient {
    catalogue: Catalogue;
    view: CharacterView;
    isDigitigrade: boolean;
}

export interface Choice extends Option {
    /** What the server is sent. */
    value: string | null;
    look?: LimbLook;
    trial?: LimbTrial;
    isVisible?: boolean;
}

export function signed(points: number): string {
    return points > 0 ? `+${points}` : `${points}`.replace('-', '−');
}

export function itemOn({ catalogue, view }: Patient, limb: Limb): Augment | undefined {
    return entryById(catalogue.augments, view.augments[limb]?.item);
}

/** The style that a limb wears, if it is a recolourable one. */
export function finishOn({ catalogue, view }: Patient, limb: Limb): LimbSet | undefined {
    const worn = view.augments[limb];
    return worn?.colors.length ? entryById(catalogue.finishes, worn.id) : undefined;
}

function ownLook(item: Augment): LimbLook {
    const takesSkin = Boolean(item.greyscale);
    if (item.default_style) {
        return { kind: 'brand', id: item.default_style, takesSkin };
    }
    return item.missing ? { kind: 'missing' } : { kind: 'augment', id: item.id, takesSkin };
}

/** How a limb would look with an item, which keeps the limb's style if it takes one. */
export function lookWith(patient: Patient, limb: Limb, item: Augment): LimbLook {
    const worn = patient.view.augments[limb];
    if (!item.default_style || !worn?.id) {
        return ownLook(item);
    }
    return finishOn(patient, limb)
        ? { kind: 'finish', id: worn.id, colors: worn.colors.join('') }
        : { kind: 'brand', id: worn.id, takesSkin: Boolean(item.greyscale) };
}

function priced({ catalogue, view }: Patient, cost: number, refund: number) {
    const budget = Math.max(catalogue.augment_points ?? Number.POSITIVE_INFINITY, view.points);
    const isDisabled = view.points - refund + cost > budget;
    const note = `${signed(cost)} ${Math.abs(cost) === 1 ? 'point' : 'points'}`;
    return { badge: signed(cost), isDisabled, note: isDisabled ? `${note}, more than are left` : note };
}

export function augmentChoices(patient: Patient, limb: Limb): Group<Choice>[] {
    const worn = itemOn(patient, limb);
    const needsHock = patient.isDigitigrade && isLeg(LIMB_ZONES[limb][0]);
    const items = patient.catalogue.augments
        .filter((item) => item.slots.includes(limb) && fits(item, patient.view.traits))
        .filter((item) => item.digitigrade || !needsHock)
        .map((item): Choice => {
            const look = lookWith(patient, limb, item);
            const reachesOut = item.missing || (limb === 'Head' && item.head_hides.length > 0);
            return {
                ...priced(patient, item.cost, worn?.cost ?? 0),
                id: item.id,
                title: item.name,
                value: item.id,
                isInstalled: item === worn,
                look,
                trial: { limb, look, reachesOut },
            };
        });
    const { isDisabled } = priced(patient, 0, worn?.cost ?? 0);
    return [{ items: [{ ...NONE, isInstalled: !worn, isDisabled }, ...items] }];
}

export function styleChoices(patient: Patient, limb: Limb): Group<Choice>[] {
    const item = itemOn(patient, limb);
    const { catalogue, view, isDigitigrade } = patient;
    const [zone] = LIMB_ZONES[limb];
    const worn = view.augments[limb];
    const wornFinish = finishOn(patient, limb);
    const offered = (styles: readonly LimbSet[]) =>
        styles.filter(
            (style) =>
                style.zones?.includes(zone) &&
                fits(style, view.traits) &&
                (style.digitigrade || !isDigitigrade),
        );
    const choice = ({ id, name }: LimbSet, look: LimbLook, isInstalled: boolean): Choice => ({
        id: `${look.kind}-${id}`,
        title: name,
        value: name,
        isInstalled,
        look,
        trial: { limb, look },
    });
    const finishes = offered(catalogue.finishes).map((finish) => {
        const colors = (finish === wornFinish ? worn?.colors : finish.colors)?.join('') ?? '';
        const look = { kind: 'finish', id: finish.id, colors } as const;
        return { ...choice(finish, look, finish === wornFinish), note: 'recolourable', isRecolorable: true };
    });
    const brands = offered(catalogue.brands).map((brand) => {
        const look = { kind: 'brand', id: brand.id, takesSkin: Boolean(item?.greyscale) } as const;
        return choice(brand, look, !wornFinish && brand.id === worn?.id);
    });
    const look = item && ownLook(item);
    const trial = look && !(isDigitigrade && isLeg(zone)) ? { limb, look } : undefined;
    return [
        { items: [{ ...NONE, isInstalled: !worn?.id, look, trial }] },
        { heading: 'Recolourable', items: finishes },
        { heading: 'Brands', items: brands },
    ];
}

export function implantIn({ catalogue, view }: Patient, slot: string) {
    return entryById(catalogue.implants, view.implants[slot]);
}

export function implantChoices(patient: Patient, slot: string): Group<Choice>[] {
    const worn = implantIn(patient, slot);
    const implants = patient.catalogue.implants
        .filter((implant) => implant.slot === slot && fits(implant, patient.view.traits))
        .map((implant) => ({
            ...priced(patient, implant.cost, worn?.cost ?? 0),
            id: implant.id,
            title: implant.name,
            value: implant.id,
            isInstalled: implant === worn,
            isVisible: implant.visible,
        }));
    const { isDisabled } = priced(patient, 0, worn?.cost ?? 0);
    return [{ items: [{ ...NONE, isInstalled: !worn, isDisabled }, ...implants] }];
}
