// What the page and the server say: docs/protocol.md. `npm run types` writes the types from its schema.
import type { Action, Description, DrawingState, Replies, WindowState } from '../../generated/protocol.js';

export type * from '../../generated/protocol.js';

/** Every update is a part of this. A reply stays until the next of its kind. */
export type ServerState = Required<WindowState & Description> & DrawingState & Replies;

export type ParamsOf<Name extends Action['action']> = Extract<Action, { action: Name }>['params'];
