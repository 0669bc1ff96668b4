import { html, svg, type TemplateResult } from 'lit';
import { optimizerTraits } from '../engine/names.js';
import type { Range } from '../engine/types.js';
import { slider } from '../plot/controls.js';
import { numberField } from '../plot/number-field.js';
import { tenth } from '../plot/paths.js';
import { span } from '../plot/plane.js';
import { rateStepsPerDecade } from '../scene/descent.js';
import { rateLimit, type View } from './view.js';

/** Whether the reader is given the rate to set. A path has been run already. */
export const hasRate = ({ shows, descent }: View): boolean =>
  shows('rate') && !descent.path && !optimizerTraits(descent.options.optimizer!).rateless;

const rateOf = ({ descent, run }: View): number => descent.options.rate ?? run.rate;
const labelOf = ({ say, snapshot }: View): string => `${say('rate')} ${snapshot.symbols.rate}`;

export const rateField = (view: View): TemplateResult =>
  numberField(view, {
    name: 'rate',
    label: labelOf(view),
    value: rateOf(view),
    digits: 6,
    problem: view.say('type-rate'),
    allows: (typed) => typed > 0,
    set: (rate) => view.playback.setRate(rate),
  });

/** A logarithmic slider and a field for the learning rate, marked where trouble starts. */
export function rateControl(view: View, decades: Range): TemplateResult {
  const { say, numbers, snapshot, playback } = view;
  const [rate, label] = [rateOf(view), labelOf(view)];
  const limit = rateLimit(view);
  const mark = (name: 'zigzag-mark' | 'diverge-mark', from: number, anchor: string) => {
    const x = `${tenth((100 * (Math.log10(from) - decades[0])) / span(decades))}%`;
    return svg`<line x1=${x} x2=${x} y1="-8" y2="1em" />
      <text class=${name} x=${x} dx=${anchor === 'end' ? -4 : 4} y="1em" text-anchor=${anchor}
        >${say(name, { rate: numbers.short(from, 3) })}</text>`;
  };
  return html`<div class="row rate ${limit ? 'marked' : ''}" part="rate">
    <span aria-hidden="true"
      ><span class="wordy">${say('rate')}</span> ${snapshot.symbols.rate}</span
    >
    <span class="gauge" dir="ltr">
      ${slider({
        name: 'rate',
        label,
        value: Math.log10(rate),
        valueText: numbers.short(rate, 3),
        min: decades[0],
        max: decades[1],
        step: 1 / rateStepsPerDecade,
        set: (decade, done) => done || playback.setRate(+(10 ** decade).toPrecision(3)),
      })}
      ${limit && html`<svg class="quiet" part="rate-marks">${mark('zigzag-mark', limit / 2, 'end')}${mark('diverge-mark', limit, 'start')}</svg>`}
    </span>
    ${rateField(view)}
  </div>`;
}
