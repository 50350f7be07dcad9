/** The built-in wardrobe, and a slot that it lacks with as many entries as a real game's longest list. */
export function largeWardrobe() {
    return {
        wardrobe: 1,
        include: ['builtin'],
        slots: [
            { id: 'crest', name: 'Crest', kind: 'part', layer: 'HEAD', zone: 'head', key: 'feature_crest' },
        ],
        parts: Array.from({ length: 5000 }, (_, i) => ({
            id: `/crest/${i + 1} #?`,
            name: `Crest ${i + 1}`,
            slot: 'crest',
            icon: 'builtin/hair.dmi',
            state: 'crew_1',
            color: `#${((i * 2654435761) >>> 8).toString(16).padStart(6, '0')}`,
        })),
    };
}
