// What the page and the server say: docs/protocol.md. `npm run types` writes the types from its schema.
import type { Action, Description, DrawingState, Replies, WindowState } from '../../generated/protocol.js';

export type * from '../../generated/protocol.js';

/** The others say the same in the game's wire format, and the page leaves them alone. */
type OwnDescription = Pick<Description, 'view' | 'choices' | 'markings_body'>;

/** Every update is a part of this. A reply stays until the next of its kind. */
export type ServerState = Required<WindowState & OwnDescription> & DrawingState & Replies;

export type ParamsOf<Name extends Action['action']> = Extract<Action, { action: Name }>['params'];
