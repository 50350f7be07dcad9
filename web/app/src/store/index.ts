export * from './catalogue.js';
export * from './choices.js';
export * from './hooks.js';
export * from './http.js';
export { dismiss, tell } from './messages.js';
export type * from './protocol.js';
export { act, ask, change, newSeed, type Outcome, type Patch, settled, travel } from './session.js';
export { keep } from './settings.js';
export { getState, type State, useStore } from './state.js';
