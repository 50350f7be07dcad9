// The actions on limbs and implants, each with what the page shows until the server has run it.
import {
    type Augment,
    type AugmentView,
    act,
    type CharacterView,
    type Implant,
    type Style,
} from '../../store/index.js';
import { LIMBS, type Limb } from '../art/anatomy.js';
import { type CharacterInfo, implantIn, isAt, itemOn, type Preference } from '../character-info.js';

const UNSTYLED = { id: null, name: null, kind: null, colors: [] };

function withMember<Value>(members: Record<string, Value>, key: string, value: Value | undefined) {
    const { [key]: _, ...others } = members;
    return value === undefined ? others : { ...members, [key]: value };
}

function withLimb(view: CharacterView, limb: Limb, change: Partial<AugmentView>): CharacterView {
    const worn = view.augments[limb];
    return { ...view, augments: withMember(view.augments, limb, worn && { ...worn, ...change }) };
}

function unhidden(view: CharacterView, preference: Preference, place: string): CharacterView {
    return { ...view, hidden: view.hidden.filter((hidden) => !isAt(hidden, preference, place)) };
}

export function installAugment(info: CharacterInfo, limb: Limb, item: Augment | undefined) {
    const cost = (item?.cost ?? 0) - (itemOn(info, limb)?.cost ?? 0);
    const predict = (view: CharacterView) => {
        const style = (item?.takes_styles && view.augments[limb]) || UNSTYLED;
        const augments = withMember(view.augments, limb, item && { ...style, item: item.id });
        return { ...unhidden(view, 'augments', limb), augments, points: view.points + cost };
    };
    return act('set_bodypart_aug', { slot: limb, augment_path: item?.id ?? null }, { predict });
}

export function installImplant(info: CharacterInfo, slot: string, implant: Implant | undefined) {
    const cost = (implant?.cost ?? 0) - (implantIn(info, slot)?.cost ?? 0);
    const predict = (view: CharacterView) => ({
        ...unhidden(view, 'augments', slot),
        implants: withMember(view.implants, slot, implant?.id),
        points: view.points + cost,
    });
    const params = { internal_implant_slot: slot, augment_path: implant?.id ?? null };
    return act('set_internal_implant_aug', params, { predict });
}

export function restyle({ catalogue }: CharacterInfo, limb: Limb, style: Style | undefined) {
    const kind = style && catalogue.finishes.includes(style) ? 'finish' : 'brand';
    const worn: Partial<AugmentView> = style
        ? { id: style.id, name: style.name, kind, colors: style.colors ?? [] }
        : UNSTYLED;
    const predict = (view: CharacterView) =>
        withLimb(unhidden(view, 'augment_limb_styles', limb), limb, worn);
    return act('set_bodypart_aug_style', { slot: limb, style_name: style?.name ?? 'None' }, { predict });
}

export function recolor(limb: Limb, finish: Style, colors: string[]) {
    const text = colors.join('');
    const params = { slot: limb, colors: text === finish.colors?.join('') ? null : text };
    return act('set_augment_colors', params, { predict: (view) => withLimb(view, limb, { colors }) });
}

export function copyColors(source: Limb, finish: Style, copied: readonly string[]) {
    const isShown = (index: number) => finish.paints?.some((paint) => paint.index === index);
    const paint = (view: CharacterView, limb: Limb) => {
        const worn = view.augments[limb];
        const colors = worn?.colors.map((own, index) => (isShown(index) && copied[index]) || own);
        return worn?.kind === 'finish' ? withLimb(view, limb, { colors }) : view;
    };
    return act('copy_augment_colors', { slot: source }, { predict: (view) => LIMBS.reduce(paint, view) });
}
