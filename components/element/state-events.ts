import { cancelDraw, requestDraw } from '../plot/frames.js';
import { emit } from '../scene/events.js';
import { Memo } from '../scene/memo.js';
import type { State } from './state.js';

/** Fires `state-change`. Only the frame loop does, so it is at most once a frame, after the drawing. */
export class StateEvents {
  readonly #last = new Memo<void>();

  /** `parts` lists what the state is made of. Each keeps its identity until it changes. With none, the event is put off. */
  constructor(
    private readonly host: HTMLElement & { readonly state: State },
    private readonly parts: () => unknown[] | undefined,
  ) {}

  request(): void {
    // It goes to the back of the queue, behind whatever is to be drawn.
    cancelDraw(this);
    if (this.host.isConnected) requestDraw(this);
  }

  onFrame(): void {
    const { host } = this;
    const parts = host.isConnected && this.parts();
    if (parts) this.#last.get(parts, () => emit(host, 'state-change', host.state));
  }
}

declare module '../scene/events.js' {
  interface EventDetails {
    'state-change': State;
  }
}
