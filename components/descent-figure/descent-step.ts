import { html, nothing } from 'lit';
import { Companion } from '../element/companion.js';
import { stepSchema } from './schema.js';
import * as stepping from './stepping.js';
import { stepStyles } from './styles.js';

/**
 * One step of a `<descent-figure>`: some prose, and what it changes in the figure.
 *
 * @tag descent-step
 */
export class DescentStep extends Companion<typeof stepSchema> {
  /** @internal */
  static override schema = this.defineProperties(stepSchema);
  static override styles = stepStyles;

  /** Attributes, `"b: 1; f.show: +squares"`. Each goes to the figure's elements that have it, or to one by `id.name`. @attr set */
  declare set: string | undefined;

  /** The code with which its figure goes through steps. @internal */
  readonly stepping = stepping;
  #isCurrent?: boolean;

  /** Whether its figure is at another step, whose numbers are not this one's. @internal */
  get isAside(): boolean {
    return this.#isCurrent === false;
  }

  /** Its figure tells it whether it is the step on show. @internal */
  mark(isCurrent: boolean): void {
    if (isCurrent === this.#isCurrent) return;
    this.#isCurrent = isCurrent;
    this.refresh();
    for (const value of this.querySelectorAll('descent-value')) value.invalidate?.();
  }

  protected override assign(name: string, raw: unknown): void {
    super.assign(name, raw);
    this.closest<Companion<typeof stepSchema>>('descent-figure')?.invalidate?.();
  }

  protected override render(): unknown {
    return html`<div part="step" aria-current=${this.#isCurrent ? 'step' : nothing}>
      <slot></slot>
    </div>`;
  }
}
