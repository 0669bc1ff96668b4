// The controls with which a reader says which columns of a file to read.
import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { Preview } from '../../data/types.js';
import { select } from '../../plot/controls.js';
import type { ImportSay } from './preview.js';

/** The positions of the chosen columns, from 1. Those that are not known yet are left to the parser. */
export interface Picked {
  x?: number;
  /** The features after the first, in the file's order. */
  more: number[];
  y?: number;
}

/** A longer list starts folded, so that keys need not step through it. */
const mostUnfolded = 8;

/** The options that read these columns. */
export function optionsFor({ x, more, y }: Picked = { more: [] }) {
  return {
    x: (x ? [x, ...more] : []).map((position) => ({ position })),
    y: y ? { position: y } : undefined,
  };
}

/** A column that is in use already changes places with the one that it replaces. */
function withColumn(picked: Picked, axis: 'x' | 'y', position: number): Picked {
  const swap = (other?: number) => (other === position ? picked[axis] : other);
  const more = picked.more.flatMap((other) => swap(other) ?? []).sort((a, b) => a - b);
  return { x: swap(picked.x), y: swap(picked.y), more, [axis]: position };
}

export function columnMenus(
  columns: string[],
  picked: Picked,
  pick: (picked: Picked) => void,
  say: ImportSay,
): TemplateResult[] {
  const choices = columns.map((name, index) => [`${index + 1}`, name] as const);
  return (['x', 'y'] as const).map((axis) =>
    select(
      say(`${axis}-column`),
      picked[axis] ? choices : [['', ''], ...choices],
      `${picked[axis] ?? ''}`,
      (position) => pick(withColumn(picked, axis, +position)),
    ),
  );
}

/** A box to tick for each column that is neither the first x nor y, and could be a feature. */
export function featureBoxes(
  { columns, textColumns = [] }: Preview,
  picked: Picked,
  pick: (picked: Picked) => void,
  say: ImportSay,
): TemplateResult | undefined {
  const { x, more, y } = picked;
  const others = columns
    .map((_, i) => i + 1)
    .filter((other) => other !== x && other !== y)
    .filter((other) => more.includes(other) || !textColumns.includes(other));
  if (!x || !y || !others.length) return;
  const toggle = (position: number) =>
    pick({ x, y, more: others.filter((other) => more.includes(other) !== (other === position)) });
  return html`<details class="more-columns" ?open=${others.length <= mostUnfolded}>
    <summary>${say('more-columns')}</summary>
    <div class="row" role="group" aria-label=${say('more-columns')}>
      ${others.map(
        (position) =>
          html`<label>
            <input
              type="checkbox"
              .checked=${live(more.includes(position))}
              @change=${() => toggle(position)}
            />
            <bdi>${columns[position - 1]}</bdi>
          </label>`,
      )}
    </div>
  </details>`;
}
