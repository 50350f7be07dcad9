import { type ComponentProps, type CSSProperties, useLayoutEffect, useRef } from 'react';
import type { Area } from './geometry.js';
import type { Pixels } from './pixels.js';

export function paint(canvas: HTMLCanvasElement | null, { data, width, height }: Pixels): void {
    if (width > 0 && height > 0) {
        canvas?.getContext('2d')?.putImageData(new ImageData(data, width, height), 0, 0);
    }
}

/** Puts an element over an area of the posed frame, at whatever scale the preview has. */
export function layerStyle({ left, top, width, height }: Area): CSSProperties {
    const scaled = (length: number) => `calc(${length} * var(--preview-pixel))`;
    return {
        position: 'absolute',
        left: scaled(left),
        top: scaled(top),
        width: scaled(width),
        height: scaled(height),
    };
}

export interface PixelCanvasProps extends Omit<ComponentProps<'canvas'>, 'ref' | 'width' | 'height'> {
    pixels: Pixels;
    scale?: number;
}

/** Shows pixels with hard edges, and paints again only when they are another object. */
export function PixelCanvas({ pixels, scale = 1, style, ...rest }: PixelCanvasProps) {
    const canvas = useRef<HTMLCanvasElement>(null);
    const { width, height } = pixels;
    useLayoutEffect(() => paint(canvas.current, pixels), [pixels]);
    return (
        <canvas
            {...rest}
            ref={canvas}
            width={width}
            height={height}
            style={{ width: width * scale, height: height * scale, imageRendering: 'pixelated', ...style }}
        />
    );
}

/** For a preview's `overlay`: pixels that lie where their `left` and `top` say, as `posed` returns them. */
export function PixelLayer({ style, ...rest }: Omit<PixelCanvasProps, 'scale'>) {
    return <PixelCanvas {...rest} style={{ ...layerStyle(rest.pixels), ...style }} />;
}
