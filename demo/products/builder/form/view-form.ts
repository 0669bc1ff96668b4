import { html, type TemplateResult } from 'lit';
import { viewsOf, type FigureBlock, type View } from '../../activity/format.js';
import type { Problem } from '../fields/field.js';
import { layersOf, viewForms } from '../fields/view-fields.js';
import { problemOf } from '../state/parameters.js';
import { removeView } from '../state/problems.js';
import type { Store } from '../state/store.js';
import { attributeFields } from './attribute-fields.js';
import { button, fold, tick } from './controls.js';

/** Names one of several alike by its place among them. */
export const nth = <Item>(name: string, item: Item, all: Item[]): string =>
  all.length > 1 ? `${name} ${all.indexOf(item) + 1}` : name;

export const viewName = (figure: FigureBlock, view: View): string =>
  nth(
    viewForms[view.tag].title,
    view,
    viewsOf([figure]).filter(({ tag }) => tag === view.tag),
  );

/** A tick for each layer that has a meaning, or is on. `write` takes the new `show`. */
export function layerTicks(view: View, problem: Problem, write: (show: string) => void): unknown {
  const layers = Object.entries(viewForms[view.tag].layers);
  if (!layers.length) return '';
  const shown = layersOf(view);
  const ticks = layers.map(([name, layer]) => {
    const [text, when] = typeof layer === 'string' ? [layer] : layer;
    const isOn = shown.includes(name);
    if (!isOn && when && !when(view.attributes, problem)) return '';
    const others = shown.filter((other) => other !== name);
    return tick(text, isOn, (on) => write((on ? [...others, name] : others).join(' ')));
  });
  return html`<fieldset class="fields whole layers">
    <legend>Show</legend>
    ${ticks}
  </fieldset>`;
}

export function viewForm(store: Store, figure: FigureBlock, view: View): TemplateResult {
  const problem = problemOf(store.activity.blocks, view);
  const remove = () => store.edit((activity) => removeView(activity, figure, view));
  return fold(
    viewName(figure, view),
    html`${attributeFields(store, view.attributes, viewForms[view.tag].fields, view.tag, problem)}
    ${layerTicks(view, problem, (show) => store.edit(() => (view.attributes.show = show)))}
    ${viewsOf([figure]).length > 1 ? html`<div class="whole">${button('Remove this view', remove)}</div>` : ''}`,
  );
}
