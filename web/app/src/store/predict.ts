// Shows a patch before the server has run it, by copying each preference to its place in the view. Whether it is
// allowed, and what follows from it, only the server can say.
import { entriesOf, entryById } from './catalogue.js';
import { isObject, merged } from './patches.js';
import type { Catalogue, CharacterView, Entry, Preferences, Slot, SlotView } from './protocol.js';
import type { Described } from './screen.js';

const VIEW_KEYS = {
    species: 'species',
    gender: 'gender',
    body_type: 'body_type',
    skin_tone: 'skin_tone',
    height: 'height',
    job: 'job',
    background_state: 'background',
    body_size: 'size',
    preview_pref: 'outfit',
    allow_emissives_toggle: 'emissives',
} satisfies Record<string, keyof CharacterView>;

/** The view has these as traits. */
const TRAIT_KEYS = [
    { key: 'muscle_size', value: 'muscular', trait: 'muscular' },
    { key: 'digitigrade_legs', value: true, trait: 'digitigrade' },
];

/** A saved value is one colour, several run together, or a list. */
function savedColors(value: unknown): (string | null)[] {
    return Array.isArray(value) ? value : typeof value === 'string' ? value.split(/(?=#)/) : [];
}

function over(colors: readonly string[], own: readonly (string | null | undefined)[]): string[] {
    return colors.map((color, i) => own[i] ?? color);
}

function wearing(worn: SlotView, entry: Entry | undefined, chosen: boolean): SlotView {
    const id = entry?.id ?? null;
    return { ...worn, id, shown: id, chosen, colors: [...(entry?.colors ?? [])] };
}

/** `own` is undefined if the patch leaves the colours alone. */
function painted(worn: SlotView, own: (string | null)[] | undefined): SlotView {
    return {
        ...worn,
        own_colors: own ?? worn.own_colors,
        colors: over(worn.colors, own ?? worn.own_colors ?? []),
    };
}

function colorsAt(patch: Preferences, key: string | undefined) {
    return key !== undefined && key in patch ? savedColors(patch[key]) : undefined;
}

function keyedSlot(catalogue: Catalogue, slot: Slot, before: SlotView, patch: Preferences): SlotView {
    const given = (key?: string) => (key === undefined ? undefined : patch[key]);
    const choice = given(slot.key);
    const entry = entryById(entriesOf(catalogue, slot), choice as string);
    const worn = choice === undefined ? before : wearing(before, entry, choice !== null);
    const own = Array.isArray(slot.color_key)
        ? slot.color_key.map(
              (key, i) => (key in patch ? savedColors(patch[key])[0] : before.own_colors?.[i]) ?? null,
          )
        : colorsAt(patch, slot.color_key);
    const gradientColor = colorsAt(patch, slot.gradient_color_key);
    const fields = {
        glows: given(slot.glow_key),
        gradient: given(slot.gradient_key),
        gradient_color: gradientColor?.[0] ?? undefined,
        own_gradient_color: gradientColor,
    };
    return merged(painted(worn, own), fields) as unknown as SlotView;
}

function skinAfter(before: string | undefined, item: Preferences): string | undefined {
    return 'reskin' in item ? ((item.reskin as string | null) ?? undefined) : before;
}

function carriedAfter(catalogue: Catalogue, before: CharacterView['carried'], items: unknown) {
    const named = isObject(items) ? items : {};
    const given = Object.entries(named).flatMap(([id, item]) =>
        isObject(item) && entryById(catalogue.held, id)?.group
            ? [{ id, skin: skinAfter(before.find((each) => each.id === id)?.skin, item) }]
            : [],
    );
    return items === null ? [] : [...before.filter(({ id }) => !(id in named)), ...given];
}

function loadoutSlot(catalogue: Catalogue, slot: Slot, before: SlotView, items: unknown): SlotView {
    let worn = items === null && before.id ? wearing(before, undefined, false) : before;
    for (const [id, item] of Object.entries(isObject(items) ? items : {})) {
        const entry = entryById(entriesOf(catalogue, slot), id);
        if (entry && isObject(item)) {
            const putOn =
                worn.id === id
                    ? worn
                    : { ...wearing(worn, entry, true), own_colors: undefined, skin: undefined };
            worn = { ...painted(putOn, colorsAt(item, 'greyscale')), skin: skinAfter(putOn.skin, item) };
        } else if (id === worn.id) {
            worn = wearing(worn, undefined, false);
        }
    }
    return worn;
}

function traitsAfter(traits: string[], patch: Preferences): string[] {
    return TRAIT_KEYS.filter(({ key }) => patch[key] != null).reduce(
        (list, { key, value, trait }) => [
            ...list.filter((each) => each !== trait),
            ...(patch[key] === value ? [trait] : []),
        ],
        traits,
    );
}

export function predictPatch(
    { character, view }: Described,
    patch: Preferences,
    catalogue: Catalogue,
): Partial<Described> {
    const plain = Object.entries(VIEW_KEYS).flatMap(([key, place]) =>
        patch[key] == null ? [] : [[place, patch[key]]],
    );
    const slots = catalogue.slots.flatMap((slot) => {
        const before = view.slots[slot.id];
        const worn =
            before &&
            (slot.key
                ? keyedSlot(catalogue, slot, before, patch)
                : loadoutSlot(catalogue, slot, before, patch.loadout_list));
        return worn ? [[slot.id, worn]] : [];
    });
    const mutant = colorsAt(patch, 'mutant_colors_color');
    const body = colorsAt(patch, 'silicon_colors');
    return {
        character: merged(character, patch),
        view: {
            ...view,
            ...Object.fromEntries(plain),
            ...(mutant && { mutant_colors: over(view.mutant_colors, mutant), own_mutant_colors: mutant }),
            ...(body && {
                body: { ...view.body, colors: over(view.body.colors, body) },
                own_body_colors: body,
            }),
            preferences: Object.fromEntries(
                Object.entries(view.preferences).map(([key, value]) => [key, patch[key] ?? value]),
            ),
            ...(Array.isArray(patch.all_quirks) && {
                quirks: patch.all_quirks.filter((id) => entryById(catalogue.quirks, id)),
            }),
            carried: carriedAfter(catalogue, view.carried, patch.loadout_list),
            traits: traitsAfter(view.traits, patch),
            slots: Object.fromEntries(slots),
        },
    };
}
