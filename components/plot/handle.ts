import { svg, type TemplateResult } from 'lit';
import { arrowhead, xy } from './paths.js';
import { clamp, type Pixel, type Plane } from './plane.js';

export interface Handle {
  /** Its class and part, and what `focusHandle` finds it by. */
  name: string;
  at: Pixel;
  label: string;
  /** The number that it sets, or the first of two. */
  value: number;
  /** What a screen reader says when it moves. */
  valueText: string;
  /** Whether a button would act on it. */
  selected?: boolean;
  onFocus?(): void;
  onKey(event: KeyboardEvent): void;
}

/** A focusable knob. Out of view it waits at the edge, as an arrow towards where it is. */
export function handle(plane: Plane, knob: Handle): TemplateResult {
  const [x, y] = plane.clamp(knob.at);
  const value = clamp(knob.value || 0, -1e300, 1e300);
  const [dx, dy] = [knob.at[0] - x, knob.at[1] - y];
  return svg`<g class="handle ${knob.name} ${knob.selected ? 'selected' : ''}" part="handle ${knob.name}" tabindex="0" role="slider"
    transform="translate(${xy([x || 0, y || 0])})" aria-label=${knob.label}
    aria-valuemin=${value - Math.abs(value) - 1} aria-valuemax=${value + Math.abs(value) + 1}
    aria-valuenow=${value} aria-valuetext=${knob.valueText} @keydown=${knob.onKey}
    @focus=${knob.onFocus}>
    <circle class="halo" r="12" />
    ${
      plane.contains(knob.at)
        ? svg`<circle class="knob" r="6" />`
        : svg`<path class="knob" d=${arrowhead([0, 0], [dx || 0, dy || 0], 14)} />`
    }
  </g>`;
}

export function focusHandle(root: ParentNode, name: string): void {
  root.querySelector<SVGElement>(`.handle.${name}`)?.focus({ preventScroll: true });
}
