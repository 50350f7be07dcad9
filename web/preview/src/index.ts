export { type Step, stepAt } from './animation.js';
export { type Controls, useControls, useTurntable } from './controls.js';
export {
    type Drawing,
    FACINGS,
    type Facing,
    type Region,
    type RowRun,
    TILE,
    type Transform,
    turned,
} from './drawing.js';
export {
    drawFacing,
    type FacingOptions,
    type FacingSource,
    facingSource,
    type LoadedDrawing,
    type Retouch,
} from './facing.js';
export type { Area, Point, Size } from './geometry.js';
export { DEFAULT_BLOOM, type Lit, lightsOff, litFloor } from './lighting.js';
export { type Loading, loadDrawing, loadPixels, useDrawing } from './load.js';
export type { MotifName } from './Motif.js';
export { PixelCanvas, type PixelCanvasProps, PixelLayer } from './PixelCanvas.js';
export { Preview, type PreviewProps, type Spot } from './Preview.js';
export { PreviewButtons, type PreviewButtonsProps } from './PreviewButtons.js';
export { blank, cropped, inkOf, offsetOf, type Pixels, paste, placed } from './pixels.js';
export { frameArea, type Pose, posed, tileArea } from './pose.js';
export { frameToScreen, movedView, screenToFrame, type View } from './view.js';
