// A picker's tiles: what the catalogue lists for a card's row, with what the server says of each.
import { refusalOf } from '../../store/choices.js';
import type { Augment, Implant, Refusal, Style } from '../../store/protocol.js';
import type { Group } from '../../widgets/grid-layout.js';
import { isLeg, LIMB_ZONES, type Limb } from '../art/anatomy.js';
import type { LimbLook } from '../art/limbs.js';
import type { LimbTrial } from '../art/try-on.js';
import { type CharacterInfo, hiddenAt, implantIn, itemOn, styleOn } from '../character-info.js';
import type { Option } from '../room/Picker.js';

const NONE = { id: '', title: 'None', entry: undefined };

export interface Choice<Kind = Augment | Style> extends Option {
    entry: Kind | undefined;
    look?: LimbLook;
    trial?: LimbTrial;
}

export function signed(points: number): string {
    return points > 0 ? `+${points}` : `${points}`.replace('-', '−');
}

/** How a limb would look with an item, which keeps the limb's style if it takes one. */
export function lookWith(info: CharacterInfo, limb: Limb, item: Augment): LimbLook {
    const style = item.takes_styles ? styleOn(info, limb) : undefined;
    const colors = style && info.view.augments[limb]?.colors;
    return { art: (style ?? item).art, colors, isGreyscale: item.greyscale };
}

/** What is unfit is left out, and what is too costly is shown but cannot be picked. */
function priced<Kind extends Augment | Implant>(
    info: CharacterInfo,
    place: string,
    worn: Kind | undefined,
    entries: readonly Kind[],
    refusals: readonly Refusal[] | undefined,
): Choice<Kind>[] {
    const needed = info.choices.needed[place];
    const isBare = !worn && hiddenAt(info, 'augments', place).length === 0;
    const offered = entries.flatMap((entry) => {
        const { id, name, cost } = entry;
        const refusal = refusalOf(refusals, id);
        const note = `${signed(cost)} ${Math.abs(cost) === 1 ? 'point' : 'points'}`;
        const tile = { id, title: name, entry, badge: signed(cost), note, isInstalled: entry === worn };
        return refusal?.sort === 'unfit' ? [] : { ...tile, whyNot: refusal?.why };
    });
    return [{ ...NONE, isInstalled: isBare, whyNot: needed }, ...offered];
}

export function augmentChoices(info: CharacterInfo, limb: Limb): Group<Choice<Augment>>[] {
    const listed = info.catalogue.augments.filter(({ slots }) => slots.includes(limb));
    const tiles = priced(info, limb, itemOn(info, limb), listed, info.choices.limbs[limb]?.augments);
    const items = tiles.map((tile) => {
        if (!tile.entry) {
            return tile;
        }
        const look = lookWith(info, limb, tile.entry);
        const reachesOut = tile.entry.missing || (limb === 'Head' && tile.entry.head_hides.length > 0);
        return { ...tile, look, trial: { limb, look, reachesOut } };
    });
    return [{ items }];
}

export function styleChoices(info: CharacterInfo, limb: Limb): Group<Choice<Style>>[] {
    const { catalogue, view, choices } = info;
    const [item, worn] = [itemOn(info, limb), styleOn(info, limb)];
    const [zone] = LIMB_ZONES[limb];
    const tiles = (list: 'finishes' | 'brands') =>
        catalogue[list]
            .filter(({ id, zones }) => zones?.includes(zone) && !refusalOf(choices.limbs[limb]?.[list], id))
            .map((entry) => {
                const isInstalled = entry === worn;
                const colors = isInstalled ? view.augments[limb]?.colors : entry.colors;
                const look = { art: entry.art, colors, isGreyscale: item?.greyscale };
                return {
                    id: entry.art.stem,
                    title: entry.name,
                    entry,
                    isInstalled,
                    look,
                    trial: { limb, look },
                };
            });
    const look = item && { art: item.art, isGreyscale: item.greyscale };
    const trial = look && !(view.traits.includes('digitigrade') && isLeg(zone)) ? { limb, look } : undefined;
    const isPlain = !view.augments[limb]?.id && hiddenAt(info, 'augment_limb_styles', limb).length === 0;
    return [
        { items: [{ ...NONE, isInstalled: isPlain, look, trial }] },
        {
            heading: 'Recolourable',
            items: tiles('finishes').map((tile) => ({ ...tile, note: 'recolourable', isRecolorable: true })),
        },
        { heading: 'Brands', items: tiles('brands') },
    ];
}

function implantsFor({ catalogue }: CharacterInfo, slot: string): Implant[] {
    return catalogue.implants.filter((implant) => implant.slot === slot);
}

export function implantChoices(info: CharacterInfo, slot: string): Group<Choice<Implant>>[] {
    const refusals = info.choices.entries.implant;
    return [{ items: priced(info, slot, implantIn(info, slot), implantsFor(info, slot), refusals) }];
}

/** Why a slot has no implant to offer. Undefined if it has one. */
export function whyNoImplant(info: CharacterInfo, slot: string): string | undefined {
    const refusals = implantsFor(info, slot).map(({ id }) => refusalOf(info.choices.entries.implant, id));
    return refusals.every((refusal) => refusal?.sort === 'unfit')
        ? (refusals[0]?.why ?? 'No implant goes here.')
        : undefined;
}
