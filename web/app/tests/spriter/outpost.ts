// A small checkout on disk, and DMIs to save into it.
import { appendFileSync, cpSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync, gzipSync } from 'node:zlib';
import { likeness } from '../../../testing/likeness.js';
import { test as base } from '../../../testing/page.js';
import { Server } from '../../../testing/server.js';
import { Setup } from '../fixture.js';

export type Color = [red: number, green: number, blue: number];
/** A state with one direction: a block of colour in a clear tile. */
export type Block = [color: Color, left: number, top: number, width: number, height: number];

export const GREY: Color = [99, 99, 99];
export const SKIN: Color = [255, 244, 232];
export const RED: Color = [200, 0, 0];
export const CAP = '/obj/item/clothing/head/red_cap';
export const WEARER = {
    skin_tone: 'albino',
    hairstyle_name: 'Mop',
    preview_pref: 'loadout',
    loadout_list: { [CAP]: {} },
};

export function chunk(type: string, data: Buffer): Buffer {
    const body = Buffer.concat([Buffer.from(type), data]);
    const length = Buffer.alloc(4);
    length.writeUInt32BE(data.length);
    // A gzip file ends with the same checksum, in the other byte order.
    return Buffer.concat([length, body, gzipSync(body).subarray(-8, -4).reverse()]);
}

/** The states lie one below another. */
export function dmi(states: Record<string, Block>): Buffer {
    const blocks = Object.values(states);
    const stride = 1 + 32 * 4;
    const rows = Buffer.alloc(blocks.length * 32 * stride);
    blocks.forEach(([color, left, top, width, height], i) => {
        for (let y = top; y < top + height; y++) {
            const start = (i * 32 + y) * stride + 1 + left * 4;
            rows.fill(Buffer.from([...color, 255]), start, start + width * 4);
        }
    });
    const header = Buffer.from([0, 0, 0, 32, 0, 0, 0, 0, 8, 6, 0, 0, 0]);
    header.writeUInt32BE(blocks.length * 32, 4);
    const listed = Object.keys(states).map((name) => `state = "${name}"\n\tdirs = 1\n\tframes = 1\n`);
    const description = `# BEGIN DMI\nversion = 4.0\n\twidth = 32\n\theight = 32\n${listed.join('')}# END DMI\n`;
    return Buffer.concat([
        Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
        chunk('IHDR', header),
        chunk('tEXt', Buffer.from(`Description\0${description}`)),
        chunk('IDAT', deflateSync(rows)),
        chunk('IEND', Buffer.alloc(0)),
    ]);
}

export function hats(color: Color): Buffer {
    return dmi({ cap: [color, 10, 2, 12, 4] });
}

/** As most editors do: a new file takes the old one's place. */
export function save(path: string, contents: Buffer | string): void {
    writeFileSync(`${path}.new`, contents);
    renameSync(`${path}.new`, path);
}

/** tests/game/outpost with its icons, `hats` as icons/hats.dmi, and `code` as code/more.dm. */
export function copyOutpost(folder: string, hats: Buffer, code: string): void {
    cpSync(new URL('../../../../tests/game/outpost', import.meta.url), folder, { recursive: true });
    likeness(['wardrobe', 'build', join(folder, 'art'), '-o', join(folder, 'icons')]);
    writeFileSync(join(folder, 'icons/hats.dmi'), hats);
    writeFileSync(join(folder, 'code/more.dm'), code);
    appendFileSync(join(folder, 'outpost.dme'), '#include "code/more.dm"\n');
}

const CAP_CODE = `${CAP}
	name = "cap"
	worn_icon = 'icons/hats.dmi'
	icon_state = "cap"
	slot_flags = ITEM_SLOT_HEAD
`;

/** Each test has a checkout and a server of its own. */
export function gameTest(write: (folder: string) => void) {
    return base.extend<{ game: { folder: string; url: string }; setup: Setup }>({
        game: async ({ page }, use) => {
            const server = new Server();
            const folder = join(server.folder, 'game');
            write(folder);
            await use({ folder, url: (await server.start('--game', folder)).url });
            await page.close();
            await server.remove();
        },
        setup: ({ page, game }, use) => use(new Setup(page, game.url)),
    });
}

export const test = gameTest((folder) => copyOutpost(folder, hats(RED), CAP_CODE));
