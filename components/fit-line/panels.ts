import { html, type TemplateResult } from 'lit';
import { flushed } from '../element/view.js';
import type { Range } from '../engine/types.js';
import { slider } from '../plot/controls.js';
import { numberField } from '../plot/number-field.js';
import { roundStep, span } from '../plot/plane.js';
import { moveLine } from '../scene/actions.js';
import { parameter } from './equation.js';
import type { View } from './view.js';

/** Values that swing the model across the whole plot, or lie around the page's and the best. */
function dialRange({ snapshot, domain, model }: View, name: 'w' | 'b'): Range {
  const known = [snapshot.authored[name], snapshot.best?.[name] ?? 0];
  const steepest = span(domain.y) / span(domain.x);
  const swing = name === 'w' ? 1.5 * steepest : span(domain.y) * 0.6;
  const reach =
    Math.max(model.straight ? swing : 0, ...known.map((v) => Math.min(1.5 * Math.abs(v), 1e300))) ||
    5;
  const limit = Math.ceil(reach / roundStep(reach)) * roundStep(reach);
  return [-limit, limit];
}

/** A field for w and one for b, each with a slider if the page asks. */
export function dials(view: View): TemplateResult[] {
  const { snapshot, say } = view;
  return snapshot.symbols.pair.map((name) => {
    const value = snapshot.shown[name];
    const symbol = snapshot.symbols[name];
    const label = view.model.formula
      ? symbol
      : `${say(name === 'w' ? 'slope' : 'intercept')} ${symbol}`;
    const disabled = snapshot.settings.fix === name;
    const set = (to: number, done = true) =>
      moveLine(view.scene, { ...(flushed(view) ?? view).snapshot.shown, [name]: to }, done);
    const [min, max] = dialRange(view, name);
    const valueText = parameter(view, name, value);
    const dial = { name, label, value, disabled, set };
    return html`<div class="row dial">
      <span>${label}</span>
      ${view.shows('sliders') ? slider({ ...dial, valueText, min, max, step: roundStep(max / 100) }) : ''}
      ${numberField(view, { ...dial, digits: 6 })}
    </div>`;
  });
}

/** The readout for `predict`, whose x the reader may change. */
export function predictionPanel(view: View, x: number, set: (x: number) => void): TemplateResult {
  const { snapshot, say, writeX } = view;

  const { count, x: extent } = snapshot.problem.summary;
  const value = snapshot.hidden.prediction
    ? '?'
    : view.writeY(snapshot.problem.predict(view.line, view.across([x]))[0], 5);
  const [lo, hi] = extent;
  return html`<div class="row predict" part="predict">
    <span dir="ltr"
      >x =
      ${numberField(view, { name: 'x', label: say('predict-field'), value: x, isDate: snapshot.dataset.xIsDate, set })}</span
    >
    <span> ${say('prediction', { output: snapshot.symbols.output, value })}</span>
    ${
      count && (x < lo || x > hi)
        ? html`<span class="outside quiet"
            >${say('extrapolation', { lo: writeX(lo), hi: writeX(hi) })}</span
          >`
        : ''
    }
  </div>`;
}
