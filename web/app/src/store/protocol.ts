// What the server says: docs/protocol.md.
import type { Drawing, Facing } from '@likeness/preview';

export type Preferences = Record<string, unknown>;

export interface Worn {
    id: string | null;
    colors: string[];
}

export interface SlotView extends Worn {
    shown: string | null;
    glows?: boolean;
    gradient?: string;
    gradient_color?: string;
}

/** The character with its defaults filled in. */
export interface CharacterView {
    species: string | null;
    skin_tone: string | null;
    height: string | null;
    job: string | null;
    background: string | null;
    size: number;
    outfit: string;
    emissives: boolean;
    skin: string;
    mutant_colors: string[];
    traits: string[];
    body: Worn;
    slots: Record<string, SlotView>;
    markings: Record<string, (Worn & { glows: boolean })[]>;
    augments: Record<string, Worn & { item: string }>;
    implants: Record<string, string>;
    points: number;
}

export interface SaveSlot {
    slot: number;
    name: string | null;
    species: string | null;
    empty: boolean;
}

export interface Marking {
    id: string;
    name: string;
    color: string;
    marking_id: string;
    emissive: boolean;
    locked: boolean;
}

export interface RegionMap {
    id: number;
    key: string;
    zones: string[];
    width: number;
    rows: Record<Facing, string[]>;
    augments: { zones: string[]; rows: Record<Facing, string[]> } | null;
}

/** Every update is a part of this. A reply stays until the next of its kind. */
export interface ServerState {
    constants: { version: string; base: string };
    applied: number;
    ack: number;
    slot: number;
    slots: SaveSlot[];
    character: Preferences;
    view: CharacterView;
    game_preferences: { emissive_bloom: number };
    augments: Record<string, string>;
    augment_styles: Record<string, string>;
    augment_colors: Record<string, string>;
    augment_paint_skin: { color: string; humanoid: boolean; feminine: boolean };
    augment_paint_emissive: boolean;
    digi_legs: boolean;
    taur_legs: boolean;
    markings: Record<string, Marking[]>;
    markings_body: string;
    save_error: string | null;
    reload_error: string | null;

    character_preview?: Drawing;
    character_preview_pending?: 0 | 1;
    preview_error?: string | null;

    refused?: { seq: number | null; action: string; message: string };
    warnings?: { seq: number | null; messages: string[] };
    share?: { seq: number | null; token: string; url: string };
    markings_room_regions_for?: number;
    markings_room_regions?: RegionMap;
    augment_brand_sprites?: { png: string; index: string };
    notice?: string;
}

export type Update = Partial<ServerState>;

export interface Action {
    action: string;
    params?: Record<string, unknown>;
}
