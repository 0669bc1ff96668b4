import { html, nothing, type TemplateResult } from 'lit';
import { widestEquation } from './equation.js';
import type { View } from '../view.js';

/** Before a sign between terms, and after a comma between values. */
const breaks = / (?=[+−] )|(?<=,) /;

/** The equation and the loss as one run of text, which breaks only between terms. */
export function headline(view: View, equation: string, loss: number): TemplateResult {
  const { shows, snapshot, numbers, line } = view;
  const terms = equation
    .split(breaks)
    .map((term, index) => html`${index ? ' ' : ''}<span class="term">${term}</span>`);
  const widest = widestEquation(view, line.parameters);
  return html`<span class="readouts"
    ><span class="headline ${widest && 'has-spare'}" dir="ltr"
      >${shows('equation') ? html`<span class="equation readout" part="equation" data-widest=${widest || nothing}>${terms}</span>` : ''}
      ${shows('loss') ? html`<span class="loss readout" part="loss">${snapshot.symbols.loss} = ${view.blank ?? numbers.short(loss)}</span>` : ''}</span
    ></span
  >`;
}
