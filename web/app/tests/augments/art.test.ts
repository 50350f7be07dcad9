// The page's own drawing of limbs and markings, outside the browser, against the server's for every one of them.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
    blank,
    cropped,
    type Drawing,
    drawFacing,
    FACINGS,
    inkOf,
    type LoadedDrawing,
    placed,
    type Retouch,
    tileArea,
} from '@likeness/preview';
import { decodePng, difference } from '../../../testing/pictures.js';
import { Server } from '../../../testing/server.js';
import { LIMBS, type Limb, ZONES } from '../../src/augments/art/anatomy.js';
import type { Scan } from '../../src/augments/art/backdrops.js';
import { flattened, type LimbSources, limbArt } from '../../src/augments/art/limbs.js';
import type { Sheet } from '../../src/augments/art/sheet.js';
import { cropOf, MOST_KEPT, Thumbnails } from '../../src/augments/art/thumbnails.js';
import { tryLimb, tryMarking } from '../../src/augments/art/try-on.js';
import { augmentChoices, styleChoices } from '../../src/augments/body/options.js';
import { markingChoices } from '../../src/augments/markings/options.js';
import type { Wardrobe } from '../../src/store/catalogue.js';
import type { Preferences, RegionMap, ServerState } from '../../src/store/protocol.js';
import { expect } from '../fixture.js';
import { cyborg, NAKED, Room, test } from './room.js';

const decodeUrl = (url: string) => decodePng(Buffer.from(url.split(',')[1] ?? '', 'base64'));

async function sheetAt(room: Room, name: string, query = ''): Promise<Sheet> {
    const get = (type: string) => fetch(`${room.url}/w/current/${name}.${type}${query}`);
    const pixels = decodePng(Buffer.from(await (await get('png')).arrayBuffer()));
    return { key: name, pixels, index: new Map(Object.entries(await (await get('json')).json())) };
}

async function drawingOf(room: Room, character: Preferences): Promise<LoadedDrawing> {
    const body = JSON.stringify(character);
    const drawing: Drawing = await (
        await fetch(`${room.url}/api/character/preview?lights=off`, { method: 'POST', body })
    ).json();
    return { drawing, strip: decodeUrl(drawing.image), patches: null };
}

/** What the room knows, from the server's own answers. */
async function setUp(room: Room, character: Preferences) {
    await room.page.goto(`${room.url}/icon.svg`);
    const state = await room.page.evaluate(
        (params) =>
            new Promise<ServerState>((resolve) => {
                const socket = new WebSocket(`ws://${location.host}/socket?window=seed`);
                const said = {} as ServerState;
                const send = (action: object) => socket.send(JSON.stringify(action));
                socket.onopen = () => {
                    send({ seq: 1, action: 'replace_character', params });
                    send({ action: 'character_preview' });
                    send({ action: 'markings_room_regions', params: { id: 1, backdrops: true } });
                };
                socket.onmessage = ({ data }) => {
                    Object.assign(said, JSON.parse(data));
                    if (said.character_preview && said.markings_room_backdrops) {
                        resolve(said);
                    }
                };
            }),
        { character },
    );
    const { catalogue }: Wardrobe = await (await fetch(`${room.url}/w/current/constants.json`)).json();
    const { image = '', height } = state.markings_room_backdrops ?? {};
    const scan: Scan = { map: state.markings_room_regions as RegionMap, backdrops: decodeUrl(image), height };
    const sources: LimbSources = {
        paint: await sheetAt(room, 'paint'),
        brands: await sheetAt(room, 'brands'),
        bodyColors: state.view.body_colors,
        traits: state.view.traits,
        allowsGlow: state.view.emissives,
    };
    const info = { catalogue, view: state.view, choices: state.choices };
    return { state, scan, sources, info, before: await drawingOf(room, character) };
}

/** The facings, lit or dark, in which a try-on is not the drawing that follows it. */
function mismatches(before: LoadedDrawing, retouch: Retouch, after: LoadedDrawing): string[] {
    const draw = (
        loaded: LoadedDrawing,
        ...rest: [(typeof FACINGS)[number], Parameters<typeof drawFacing>[2]]
    ) => {
        const { picture } = drawFacing(loaded, ...rest);
        const tile = tileArea(loaded.drawing);
        return placed(picture, picture.left - tile.left, picture.top - tile.top);
    };
    return FACINGS.flatMap((facing) =>
        [true, false].flatMap((lights) => {
            const options = { lights, bloom: 0 };
            const [tried, real] = [
                draw(before, facing, { ...options, retouch }),
                draw(after, facing, options),
            ];
            const isSame = tried.top === real.top && Buffer.from(tried.data).equals(Buffer.from(real.data));
            const count = isSame ? 0 : difference(tried, real).pixels;
            return count ? [`${facing}${lights ? '' : ' dark'}: ${count}`] : [];
        }),
    );
}

function withMember(character: Preferences, key: string, member: string, value: unknown): Preferences {
    return { ...character, [key]: { ...(character[key] as object), [member]: value } };
}

const all = (style: string, limbs: readonly Limb[] = LIMBS) =>
    Object.fromEntries(limbs.map((limb) => [limb, style]));

// Their legs have no lights, since a far leg's would stay dark where a thinner near leg uncovers them.
const LEGS = LIMBS.slice(4);
const BODIES: Record<string, Preferences> = {
    'a tall, large human': cyborg(
        { ...all('Iron Brute'), ...all('Merc', LEGS) },
        {
            height: 'tall',
            body_size: 1.25,
            skin_tone: 'asian1',
        },
    ),
    'a short woman with optic eyes and greyscale limbs': cyborg(all('Cyborg'), {
        gender: 'female',
        height: 'shortest',
        augments: { ...all('cyborg_greyscale'), Eyes: 'optic_eyes' },
    }),
    'a digitigrade lizard': cyborg(
        { 'Left Arm': 'Phantom', ...all('Brawler', LEGS) },
        {
            species: 'lizard',
            digitigrade_legs: true,
        },
    ),
    'a tall taur': cyborg(all('Merc', ['Left Arm', 'Right Arm']), { species: 'centaur', height: 'taller' }),
};

/** Tries every style on every limb that has an augment. Returns how many that was. */
async function tryEveryStyle(room: Room, character: Preferences): Promise<number> {
    const { scan, sources, info, before } = await setUp(room, character);
    const faults: string[] = [];
    let count = 0;
    for (const limb of LIMBS.filter((own) => info.view.augments[own])) {
        for (const { trial, title, isInstalled } of styleChoices(info, limb).flatMap(({ items }) => items)) {
            if (trial && !isInstalled) {
                const after = await drawingOf(
                    room,
                    withMember(character, 'augment_limb_styles', limb, title),
                );
                const wrong = mismatches(before, tryLimb(scan, sources, trial), after);
                faults.push(...wrong.map((fault) => `${limb} ${title} ${fault}`));
                count++;
            }
        }
    }
    expect(faults).toEqual([]);
    return count;
}

for (const [name, character] of Object.entries(BODIES)) {
    test(`every style tried on ${name} is the drawing that picking it gives`, async ({ room }) => {
        expect(await tryEveryStyle(room, character)).toBeGreaterThan(30);
    });
}

test("so it is with a wardrobe's own tints, order of limbs, and head that keeps its eyes", async ({
    page,
}) => {
    const arm = { zones: ['l_arm'], state: 'iron_brute_{zone}' };
    const sprites = [
        { icon: 'builtin/augments.dmi', color: 'mutant2' },
        {
            icon: 'builtin/augments_paint.dmi',
            optional: true,
            tints: { _paint: [3, 'hair', 1], _glow: ['#20ff40', 4, 2] },
        },
    ];
    const colors = '#c03020#2040c0#e0d040#f080f0';
    const wardrobe = {
        wardrobe: 1,
        include: ['builtin'],
        augments: [{ id: 'visage', name: 'Visage', slots: ['Head'], default_style: 'cyborg' }],
        zones: { chest: { layer: 'BODY_ADJ' } },
        finishes: [{ id: 'odd', name: 'Odd', ...arm, sprites, colors }],
        brands: [{ id: 'even', name: 'Even', ...arm, sprites, colors }],
    };
    const server = new Server();
    const file = join(server.folder, 'wardrobe.json');
    writeFileSync(file, JSON.stringify(wardrobe));
    try {
        const room = new Room(page, (await server.start('--wardrobe', file)).url);
        expect(
            await tryEveryStyle(
                room,
                cyborg({ 'Left Arm': 'Merc' }, { augments: { Head: 'visage' }, eye_style: 'bright' }),
            ),
        ).toBeGreaterThan(25);
    } finally {
        await page.goto('about:blank');
        await server.remove();
    }
});

test('so is every augment, down to the hair that a Cyborg head takes away', async ({ room }) => {
    const character = { preview_pref: 'naked', hairstyle_name: 'bob' };
    const { scan, sources, info, before } = await setUp(room, character);
    const faults: string[] = [];
    for (const limb of LIMBS) {
        for (const { trial, id } of augmentChoices(info, limb)[0]?.items.slice(1) ?? []) {
            const after = await drawingOf(room, { ...character, augments: { [limb]: id } });
            const wrong = trial ? mismatches(before, tryLimb(scan, sources, trial), after) : ['no trial'];
            faults.push(...wrong.map((fault) => `${limb} ${id} ${fault}`));
        }
    }
    expect(faults).toEqual([]);
});

test('so is every marking, added or swapped in', async ({ room }) => {
    const worn = {
        l_arm: [{ id: 'circuit', emissive: true }],
        r_leg: [{ id: 'spots' }],
        chest: [{ id: 'belly' }],
    };
    // These eyes have no translucent brow.
    const character = { ...NAKED, height: 'tall', eye_style: 'bright', body_markings: worn };
    const { state, scan, info, before } = await setUp(room, character);
    const faults: string[] = [];
    let count = 0;
    for (const zone of ZONES) {
        const sheet = await sheetAt(room, `markings/${zone}`, `?body=${state.markings_body}`);
        const own: { id: string; emissive?: boolean }[] = worn[zone as keyof typeof worn] ?? [];
        for (const swapped of [...own.map(({ id }) => id), undefined]) {
            const choices = markingChoices(info, { zone, id: swapped });
            for (const { trial, id } of choices.filter(({ isInstalled }) => !isInstalled)) {
                const list = [...own];
                list[trial.replaces ?? own.length] = { id, emissive: trial.glows };
                const after = await drawingOf(room, withMember(character, 'body_markings', zone, list));
                const wrong = mismatches(before, tryMarking(scan, sheet, trial), after);
                faults.push(...wrong.map((fault) => `${zone} ${swapped} ${id} ${fault}`));
                count++;
            }
        }
    }
    expect(faults).toEqual([]);
    expect(count).toBeGreaterThan(50);
});

test('a thumbnail holds its whole limb in every style, and is drawn once', async ({ room }) => {
    const { sources, info } = await setUp(room, cyborg(all('Cyborg')));
    const thumbnails = new Thumbnails();
    for (const limb of LIMBS) {
        for (const { look, title } of styleChoices(info, limb).flatMap(({ items }) => items)) {
            for (const traits of [[], ['digitigrade']]) {
                const arts = look && limbArt({ ...sources, traits }, look, limb, 'south');
                const whole = flattened(arts ?? [], 'picture');
                expect(inkOf(cropped(whole, cropOf(limb))), `${limb} ${title}`).toEqual(
                    inkOf(whole) ?? 'ink',
                );
            }
        }
    }
    const art = info.catalogue.finishes[0]?.art;
    const paint = sources.paint && { ...sources.paint, key: 'blank', pixels: blank(sources.paint.pixels) };
    expect(thumbnails.get({ ...sources, paint }, { art }, 'Left Arm')).toBeNull();
    const draw = (shade: number) =>
        thumbnails.get(
            sources,
            { art: info.catalogue.finishes[0]?.art, colors: Array(4).fill(`#${100000 + shade}`) },
            'Left Arm',
        );
    const [first, second] = [draw(0), draw(1)];
    for (let shade = 2; shade <= MOST_KEPT; shade++) {
        draw(shade);
        expect(draw(0) === first).toBe(true);
    }
    expect(draw(1) === second).toBe(false);
});
