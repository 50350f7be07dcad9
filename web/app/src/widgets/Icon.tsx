/** Strokes on a 20x20 grid. */
const PATHS = {
    person: 'M10 9.5a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7zM3.5 17.5c.4-3.4 2.8-5.2 6.5-5.2s6.1 1.8 6.5 5.2z',
    shirt: 'M7 3 2 6l1.8 3.5L6 8.6V17h8V8.6l2.2.9L18 6l-5-3c-.5 1.4-1.5 2-3 2s-2.5-.6-3-2z',
    helix: 'M5.5 2c0 8 9 8 9 16M14.5 2c0 8-9 8-9 16M6 4h8M8 7h4M8 13h4M6 16h8',
    chip: 'M5 5h10v10H5zM8.3 8.3h3.4v3.4H8.3zM8 2v3M12 2v3M8 15v3M12 15v3M2 8h3M2 12h3M15 8h3M15 12h3',
    undo: 'M7 3.5 3 7.5l4 4M3 7.5h9a4.5 4.5 0 0 1 0 9H8',
    redo: 'm13 3.5 4 4-4 4M17 7.5H8a4.5 4.5 0 0 0 0 9h4',
    dice: 'M5 3h10a2 2 0 0 1 2 2v10a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2zM6.7 6.7h.2v.2h-.2zM13.1 6.7h.2v.2h-.2zM9.9 9.9h.2v.2h-.2zM6.7 13.1h.2v.2h-.2zM13.1 13.1h.2v.2h-.2z',
    locked: 'M4.5 9h11v8h-11zM7 9V6a3 3 0 0 1 6 0v3M10 12v2',
    unlocked: 'M4.5 9h11v8h-11zM7 9V5.5a3 3 0 0 1 5.8-1',
    search: 'M8.5 14a5.5 5.5 0 1 0 0-11 5.5 5.5 0 0 0 0 11zM12.5 12.5l5 5',
    close: 'm5 5 10 10M15 5 5 15',
    check: 'm4 10.5 4 4 8-9',
    plus: 'M10 4v12M4 10h12',
    none: 'M10 17a7 7 0 1 0 0-14 7 7 0 0 0 0 14zM5 15 15 5',
    download: 'M10 2.5v10M6 9l4 4 4-4M3 13.5V17h14v-3.5',
    upload: 'M10 13V3M6 6.5l4-4 4 4M3 13.5V17h14v-3.5',
    link: 'm7.5 12.5 5-5M9 5.5l1.5-1.5a3.9 3.9 0 0 1 5.5 5.5L14.5 11M11 14.5 9.5 16A3.9 3.9 0 0 1 4 10.5L5.5 9',
    palette:
        'M10 2.5a7.5 7.5 0 0 0 0 15c2.6 0 .3-3.7 2.7-4.2 2-.4 4.8.4 4.8-3.6 0-4-3.4-7.2-7.5-7.2zM6 10.4v.2M7.3 6.7v.2M11.2 5.8v.2M14 8.6v.2',
    trash: 'M3.5 5.5h13M8 5.5V3h4v2.5M5 5.5 6 17h8l1-11.5M8.5 9v5M11.5 9v5',
    copy: 'M7 7h10v10H7zM4.5 13H3V3h10v1.5',
    reset: 'M3.5 3v4h4M3.8 7A6.8 6.8 0 1 1 3.5 12',
    spark: 'M10 2c.6 5 3 7.4 8 8-5 .6-7.4 3-8 8-.6-5-3-7.4-8-8 5-.6 7.4-3 8-8z',
    eye: 'M1.5 10C3.5 6.5 6.3 4.5 10 4.5s6.5 2 8.5 5.5c-2 3.5-4.8 5.5-8.5 5.5S3.5 13.5 1.5 10zM10 12.5a2.5 2.5 0 1 0 0-5 2.5 2.5 0 0 0 0 5z',
    hidden: 'M1.5 8C3.5 11.5 6.3 13 10 13s6.5-1.5 8.5-5M10 13v3M5.5 12l-1.5 2.7M14.5 12l1.5 2.7',
    layers: 'm10 2.5 8 4.2-8 4.2-8-4.2zM2 10.2l8 4.2 8-4.2M2 13.6l8 4.2 8-4.2',
    target: 'M10 15.5a5.5 5.5 0 1 0 0-11 5.5 5.5 0 0 0 0 11zM10 2v4M10 14v4M2 10h4M14 10h4M10 9.9v.2',
    down: 'm5 7.5 5 5 5-5',
    picture: 'M3 4h14v12H3zM3 13.5l4-4 4 4 2-2 4 3.5M13 7.4v.2',
    film: 'M3 4h14v12H3zM8.5 7.5v5l4-2.5z',
    grid: 'M3 3h6v6H3zM11 3h6v6h-6zM3 11h6v6H3zM11 11h6v6h-6z',
    braces: 'M7.5 3C3.5 3 7 9.5 3 10c4 .5.5 7 4.5 7M12.5 3c4 0 .5 6.5 4.5 7-4 .5-.5 7-4.5 7',
    warning: 'M10 3 2 17h16zM10 8.5V12M10 14.4v.2',
    turntable: 'M16.5 3v4h-4M16.2 7a6.8 6.8 0 1 0 .3 5M10 9.9v.2',
    ruler: 'M7 2h6v16H7zM7 6h3M7 10h3M7 14h3',
    badge: 'M3 6h14v10H3zM7.5 6V3.5h5V6M3 10.5h14M10 9.5v2.5',
} as const;

export type IconName = keyof typeof PATHS;

/** Decoration only: name the control that holds it. */
export function Icon({ name }: { name: IconName }) {
    return (
        <svg className="icon" viewBox="0 0 20 20" aria-hidden="true">
            <path d={PATHS[name]} />
        </svg>
    );
}
