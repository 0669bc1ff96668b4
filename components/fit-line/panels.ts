import { html, type TemplateResult } from 'lit';
import type { Range } from '../engine/types.js';
import { slider } from '../plot/controls.js';
import { numberField, type Field } from '../plot/number-field.js';
import { roundStep, span } from '../plot/plane.js';
import { parameter } from './equation.js';
import type { View } from './view.js';

export const field = (
  view: View,
  parts: Pick<Field, 'name' | 'label' | 'value' | 'set'> & Partial<Field>,
) => numberField({ mark: view.numbers.mark, problem: view.say('type-number'), ...parts });

/** Values that swing the model across the whole plot, or lie around the page's and the best. */
function dialRange({ scene, window, model }: View, name: 'w' | 'b'): Range {
  const known = [scene.authoredLine[name], scene.best?.[name] ?? 0];
  const steepest = span(window.y) / span(window.x);
  const swing = name === 'w' ? 1.5 * steepest : span(window.y) * 0.6;
  const reach =
    Math.max(model.straight ? swing : 0, ...known.map((v) => Math.min(1.5 * Math.abs(v), 1e300))) ||
    5;
  const limit = Math.ceil(reach / roundStep(reach)) * roundStep(reach);
  return [-limit, limit];
}

/** A field for w and one for b, each with a slider if the page asks. */
export function dials(view: View): TemplateResult[] {
  const { scene, say } = view;
  return scene.symbols.order.map((name) => {
    const value = scene.reading[name];
    const symbol = scene.symbols[name];
    const label = view.model.formula
      ? symbol
      : `${say(name === 'w' ? 'slope' : 'intercept')} ${symbol}`;
    const disabled = scene.settings.get('fix') === name;
    const set = (to: number, done = true) => scene.moveLine({ ...scene.shown, [name]: to }, done);
    const [min, max] = dialRange(view, name);
    const valueText = parameter(view, name, value);
    return html`<div class="row dial">
      <span>${label}</span>
      ${
        view.shows('sliders')
          ? slider({
              name,
              label,
              value,
              valueText,
              min,
              max,
              step: roundStep(max / 100),
              disabled,
              set,
            })
          : ''
      }
      ${field(view, { name, label, value, digits: 6, disabled, set })}
    </div>`;
  });
}

/** The readout for `predict`, whose x the reader may change. */
export function predictionPanel(view: View, x: number, set: (x: number) => void): TemplateResult {
  const { scene, say, writeX } = view;

  const { count, x: extent } = scene.problem.summary;
  const value = scene.hides('prediction')
    ? '?'
    : view.writeY(scene.problem.predict(view.line, [x])[0], 5);
  const [lo, hi] = extent;
  return html`<div class="row predict" part="predict">
    <span dir="ltr"
      >x =
      ${field(view, { name: 'x', label: say('predict-field'), value: x, isDate: scene.dataset.xIsDate, set })}</span
    >
    <span> ${say('prediction', { output: scene.symbols.output, value })}</span>
    ${
      count && (x < lo || x > hi)
        ? html`<span class="outside quiet"
            >${say('extrapolation', { lo: writeX(lo), hi: writeX(hi) })}</span
          >`
        : ''
    }
  </div>`;
}
