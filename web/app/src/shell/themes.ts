/** Each is a `data-theme` in styles/themes/, and in the preview's own CSS. */
export const THEMES = [
    { id: 'aphelion', name: 'Aphelion' },
    { id: 'classic', name: 'Classic' },
    { id: 'highline', name: 'Highline' },
    { id: 'hephaestus', name: 'Hephaestus' },
    { id: 'foundry', name: 'Foundry' },
    { id: 'scavenger', name: 'Scavenger' },
    { id: 'wastelander', name: 'Wastelander' },
    { id: 'hotline', name: 'Hotline' },
    { id: 'cyberpunk', name: 'Cyberpunk' },
];
