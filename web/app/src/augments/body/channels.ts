import type { LimbSet } from '../../store/catalogue.js';

const CHANNELS = ['paint', 'accent', 'frame', 'lights'];

/** Those of the four colours that a finish's art uses, each with its place in the colour string. */
export function channelsOf(finish: LimbSet | undefined) {
    return CHANNELS.flatMap((key, index) => {
        const label = finish?.channels?.[key];
        return label ? [{ index, label, isLights: key === 'lights' }] : [];
    });
}
