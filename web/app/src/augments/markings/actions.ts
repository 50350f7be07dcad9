// The actions on markings, each with what the page shows until the server has run it.
import { entryById } from '../../store/catalogue.js';
import { act, type CharacterView, type Entry, type MarkingView, type Wardrobe } from '../../store/index.js';
import { ZONES, type Zone } from '../art/anatomy.js';
import type { CharacterInfo } from '../character-info.js';

function inZone(zone: Zone, edit: (worn: MarkingView[]) => MarkingView[]) {
    return {
        predict: (view: CharacterView) => ({
            ...view,
            markings: { ...view.markings, [zone]: edit(view.markings[zone] ?? []) },
        }),
    };
}

function inMarking(zone: Zone, id: string, edit: (marking: MarkingView) => Partial<MarkingView>) {
    return inZone(zone, (worn) => worn.map((one) => (one.id === id ? { ...one, ...edit(one) } : one)));
}

const fresh = ({ id, colors = [] }: Entry): MarkingView => ({ id, colors, glows: false });

export function addMarking(zone: Zone, entry: Entry) {
    const added = inZone(zone, (worn) => [...worn.filter(({ id }) => id !== entry.id), fresh(entry)]);
    return act('add_marking', { bodypart_slot: zone, marking_name: entry.id }, added);
}

export function swapMarking(zone: Zone, id: string, entry: Entry) {
    const swapped = inMarking(zone, id, ({ glows }) => ({ ...fresh(entry), glows }));
    return act('change_marking', { bodypart_slot: zone, marking: id, marking_name: entry.id }, swapped);
}

export function removeMarking(zone: Zone, id: string) {
    const removed = inZone(zone, (worn) => worn.filter((marking) => marking.id !== id));
    return act('remove_marking', { bodypart_slot: zone, marking: id }, removed);
}

export function moveMarking(zone: Zone, id: string, index: number) {
    const moved = inZone(zone, (worn) => {
        const others = worn.filter((marking) => marking.id !== id);
        return [
            ...others.slice(0, index),
            ...worn.filter((marking) => marking.id === id),
            ...others.slice(index),
        ];
    });
    return act('move_marking', { bodypart_slot: zone, marking: id, position: index + 1 }, moved);
}

export function paintMarking(zone: Zone, id: string, index: number, color: string) {
    const painted = inMarking(zone, id, ({ colors }) => ({
        colors: colors.map((own, i) => (i === index ? color : own)),
    }));
    const control = `${zone} ${id} ${index}`;
    return act('color_marking', { bodypart_slot: zone, marking: id, index, color }, { ...painted, control });
}

export function resetMarkingColor({ catalogue }: CharacterInfo, zone: Zone, id: string) {
    const reset = inMarking(zone, id, () => ({ colors: entryById(catalogue.markings, id)?.colors ?? [] }));
    return act('reset_marking_color', { bodypart_slot: zone, marking: id }, reset);
}

export function setMarkingGlow(zone: Zone, id: string, glows: boolean) {
    // The game's action is told what it was, and sets the opposite.
    const params = { bodypart_slot: zone, marking: id, emissive: !glows };
    return act(
        'change_emissive',
        params,
        inMarking(zone, id, () => ({ glows })),
    );
}

export function wearPreset(
    { catalogue, choices }: CharacterInfo,
    preset: Wardrobe['marking_presets'][number] | undefined,
) {
    const listOf = (zone: Zone) =>
        (choices.zones[zone]?.closed ? [] : (preset?.markings[zone] ?? []))
            .flatMap((id) => entryById(catalogue.markings, id) ?? [])
            .map(fresh);
    const markings = Object.fromEntries(ZONES.map((zone) => [zone, listOf(zone)]));
    return act(
        'set_preset',
        { preset: preset?.id ?? 'None' },
        { predict: (view) => ({ ...view, markings }) },
    );
}
