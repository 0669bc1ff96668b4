import { html, type TemplateResult } from 'lit';
import { unmistakable } from '../../data/iso-date.js';
import { flushed } from '../../element/view.js';
import { limits } from '../../engine/names.js';
import type { Range } from '../../engine/types.js';
import { button, select, slider } from '../../plot/controls.js';
import { numberField } from '../../plot/number-field.js';
import { roundStep, span } from '../../plot/plane.js';
import { summaryOf } from '../../scene/column-summary.js';
import { moveLine, resample, setDegree, setLambda } from '../../scene/actions.js';
import { parameter } from './equation.js';
import { featureKey, featureSymbol } from '../features.js';
import { knobsOf } from './control-list.js';
import type { FitLineValues } from '../schema.js';
import { outputAt, type View } from '../view.js';

/** λ's slider runs over these powers of ten around the page's value, with ten notches to each. */
const lambdaDecades = { below: 5, above: 3, notches: 10 };

/** Values that swing the model across the whole plot, or lie around the page's and the best. */
function dialRange({ snapshot, domain, model, termOf }: View, name: string): Range {
  const known = [snapshot.authoredStart[name], snapshot.best?.parameters[name] ?? 0];
  const { feature, power } = termOf(name);
  const swing =
    model.formula || model.logistic
      ? 0
      : ((power ? 1.5 : 0.6) * span(domain.y)) / span(domain.features[feature]) ** power;
  const reach = Math.min(Math.max(swing, ...known.map((v) => 1.5 * Math.abs(v))), 1e300) || 5;
  const limit = Math.ceil(reach / roundStep(reach)) * roundStep(reach);
  return [-limit, limit];
}

/** A field for each parameter, with a slider if the page asks. */
export function dials(view: View): TemplateResult {
  const { snapshot, say, model } = view;
  const { symbols, names } = snapshot;
  const hasSlope = !model.formula && names.length === 2;
  const rows = symbols.order.map((name) => {
    const value = snapshot.shown.parameters[name];
    const symbol = symbols.of[name];
    const label = hasSlope ? `${say(name === 'b' ? 'intercept' : 'slope')} ${symbol}` : symbol;
    const disabled = snapshot.held.includes(name);
    const set = (to: number, done = true) => {
      const { parameters } = (flushed(view) ?? view).snapshot.shown;
      moveLine(view.scene, { ...parameters, [name]: to }, done);
    };
    const [min, max] = dialRange(view, name);
    const valueText = parameter(view, name, value);
    const dial = {
      name: model.formula && !/^[wb]$/.test(name) ? `of-${name}` : name,
      label,
      value,
      disabled,
      set,
    };
    return html`<div class="row dial ${hasSlope ? 'worded' : ''}">
      <span>${label}</span>
      ${view.shows('sliders') ? slider({ ...dial, valueText, min, max, step: roundStep(max / 100) }) : ''}
      ${numberField(view, { ...dial, digits: 6 })}
    </div>`;
  });
  return html`<div class="dials ${names.length > 3 ? 'several' : ''}">${rows}</div>`;
}

function degreeKnob({ scene, snapshot, say, numbers }: View): TemplateResult {
  const value = snapshot.settings.degree;
  const [label, valueText] = [say('degree-knob'), numbers.short(value)];
  const set = (to: number) => setDegree(scene, to);
  return html`<span>${label}</span>
    ${slider({ name: 'degree', label, value, valueText, min: 0, max: limits.degree, step: 1, set })}
    <span class="degree-value" aria-hidden="true">${valueText}</span>`;
}

/** On a log scale, whose first notch is 0. */
function lambdaKnob(view: View): TemplateResult {
  const { scene, snapshot, say, numbers } = view;
  const { below, above, notches } = lambdaDecades;
  const value = snapshot.settings.lambda;
  const middle = Math.round(Math.log10(snapshot.authored.lambda || 1));
  const [min, max] = [(middle - below) * notches - 1, (middle + above) * notches];
  const label = say('lambda-knob');
  return html`<span>λ</span> ${slider({
      name: 'lambda',
      label,
      value: Math.max(Math.round(Math.log10(value) * notches), min),
      valueText: numbers.precise(value, 3),
      ...{ min, max, step: 1 },
      set: (notch, done) =>
        setLambda(scene, notch > min ? +(10 ** (notch / notches)).toPrecision(2) : 0, done),
    })}
    ${numberField(view, {
      name: 'lambda',
      label,
      value,
      digits: 6,
      allows: (to) => to >= 0,
      problem: say('type-lambda'),
      set: (to) => setLambda(scene, to),
    })}`;
}

/** The controls of the problem itself, and the choice of the feature on the x axis. */
export function knobs(view: View, setFeature: (feature: string) => void): unknown {
  const { scene, snapshot, say } = view;
  const features = snapshot.dataset.features.map((_, j) => [String(j), view.titleOf(j)] as const);
  const controls = {
    feature: () =>
      select(say('feature-knob'), features, String(view.feature), (j) =>
        setFeature(featureKey(snapshot, +j)),
      ),
    degree: () => degreeKnob(view),
    lambda: () => lambdaKnob(view),
    resample: () =>
      button({ name: 'resample', label: say('resample'), act: () => resample(scene) }),
  };
  const names = knobsOf(scene, view.settings, features.length);
  if (!names.length) return '';
  return html`<div class="knobs">
    ${names.map((name) => html`<div class="row knob-${name}">${controls[name]()}</div>`)}
  </div>`;
}

/** The readout for `predict`, whose values the reader may change. */
export function predictionPanel(
  view: View,
  asked: number[],
  set: (x: FitLineValues['predict']) => void,
): TemplateResult {
  const { snapshot, say, writeX } = view;
  const { dataset, training, symbols } = snapshot;
  const isOne = asked.length === 1;
  const value = snapshot.hidden.prediction
    ? '?'
    : (view.blank ?? view.writeOutput(outputAt(snapshot, view.line.parameters, asked)));
  const change = (feature: number, to: number) => {
    const values = asked
      .map((x, j) => (j === feature ? to : x))
      .map((x, j) => (dataset.xAreDates[j] ? unmistakable(x) : x));
    set(isOne ? values[0] : values);
  };
  const fields = asked.map((x, feature) => {
    const name = view.axisTitleOf(feature);
    const field = numberField(view, {
      name: 'x',
      label: say('predict-field', { name: isOne ? 'x' : view.titleOf(feature) }),
      value: x,
      // A mean that stands in for a feature has digits without end.
      digits: isOne || typeof view.settings.predict === 'object' ? undefined : 6,
      isDate: dataset.xAreDates[feature],
      set: (to) => change(feature, to),
    });
    return html`<span dir="ltr">${isOne ? 'x' : name} = ${field}</span>`;
  });
  const extents = training.features.map((column) => summaryOf(column).extent);
  const outside = asked.findIndex((x, j) => x < extents[j][0] || x > extents[j][1]);
  const [lo, hi] = extents[outside]?.map((end) => writeX(end, outside)) ?? [];
  return html`<div class="row predict" part="predict">
    ${fields}
    <span> ${say('prediction', { output: symbols.output, value })}</span>
    ${
      training.y.length && outside >= 0
        ? html`<span class="outside quiet"
            >${say('extrapolation', { name: featureSymbol(snapshot, outside), lo, hi })}</span
          >`
        : ''
    }
  </div>`;
}
