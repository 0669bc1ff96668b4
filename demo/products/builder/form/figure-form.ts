import { html, type TemplateResult } from 'lit';
import {
  viewsOf,
  viewTags,
  type Block,
  type FigureBlock,
  type View,
} from '../../activity/format.js';
import { button, fold, menu, options, textField, tick } from './controls.js';
import { dataForm } from './data-form.js';
import { swapDraft } from '../state/drafts.js';
import { explain } from '../errors.js';
import {
  layersOf,
  modelEntryOf,
  models,
  ownFormula,
  problemFields,
  viewForms,
} from '../fields/figure-fields.js';
import { modelOf } from '../fields/traits.js';
import { isBorrowed, lessonBlocks, lessons, lessonTitle } from '../state/lessons.js';
import { addView, drop, ownersOf, removeView, replaceFigure } from '../state/problems.js';
import { attributeFields } from './attribute-fields.js';
import type { Store } from '../state/store.js';

/** Names one of several alike by its place among them. */
const nth = <Item>(name: string, item: Item, all: Item[]): string =>
  all.length > 1 ? `${name} ${all.indexOf(item) + 1}` : name;

/** How the form calls a problem, such as "Figure 2" or "Figure 2, part 1". */
export function problemName(blocks: Block[], owner: View): string {
  const figures = blocks.filter((block) => block.type === 'figure');
  const figure = figures.find((block) => viewsOf([block]).includes(owner))!;
  const owners = ownersOf([figure]);
  return nth('Figure', figure, figures) + (owners.length > 1 ? nth(', part', owner, owners) : '');
}

/** What a figure was picked as, and the figure that it first replaced, under which drafts are kept. */
const origins = new WeakMap<Block, { id: string; original: Block }>();

function lessonMenu(store: Store, figure: FigureBlock): TemplateResult {
  // The menu stays on what was picked, or arrow keys could never get past its first entry.
  const { id: current = '', original = figure } = origins.get(figure) ?? {};
  const pick = async ({ target }: Event) => {
    const { value: id } = target as HTMLSelectElement;
    try {
      const fresh = id ? await lessonBlocks(id) : [];
      if (!store.activity.blocks.includes(figure)) return;
      store.edit((activity) => {
        const { blocks: all, title } = activity;
        const at = all.indexOf(figure);
        // The questions that came with the last figure leave with it.
        const cameWith = (block?: Block) => block?.type === 'task' && isBorrowed(block.text);
        const leaving: Block[] = [figure];
        while (cameWith(all[at + 1])) leaving.push(...all.splice(at + 1, 1));
        const next = swapDraft(original, current, { title, blocks: leaving }, id) ?? {
          title: lessonTitle(id)!,
          blocks: fresh,
        };
        if (isBorrowed(title) && at === 0) activity.title = next.title;
        origins.set(next.blocks[0], { id, original });
        replaceFigure(activity, figure, next.blocks);
      });
    } catch (thrown) {
      store.tell(explain(thrown));
    }
  };
  const label = 'Start from a figure of the lessons';
  return html`<label class="field">
    <span>${label}</span>
    <select aria-label=${label} @change=${pick}>
      ${options([['', current ? 'The figure that I had' : 'Choose…']], current)}
      ${lessons
        .filter(({ figures }) => figures.length)
        .map(
          ({ title, figures }) =>
            html`<optgroup label=${title}>${options(figures, current)}</optgroup>`,
        )}
    </select>
  </label>`;
}

function modelFields(store: Store, owner: View): unknown {
  const { attributes } = owner;
  // An emptied formula is kept as a space, so that its field stays while it is retyped.
  const formula = (name: string, label: string) =>
    html`<div class="whole">
      ${textField({ label, value: attributes[name].trim(), most: 500, set: (text) => store.edit(() => (attributes[name] = text || ' ')) })}
    </div>`;
  if (attributes.landscape)
    return formula('landscape', 'Landscape: a name, or a formula in w and b');
  const setModel = (model: string) =>
    store.edit(() => {
      const { model: formula, loss, scaling } = attributes;
      const draft = swapDraft(
        owner,
        modelEntryOf(attributes),
        { model: formula, loss, scaling },
        model,
      );
      if (modelOf({ model }).logistic || modelOf(attributes).logistic) drop(owner, ['loss']);
      if (model === ownFormula) drop(owner, ['scaling']);
      attributes.model = draft?.model ?? model;
      for (const name of ['loss', 'scaling'] as const)
        if (draft?.[name]) attributes[name] ??= draft[name];
    });
  return html`<div class="whole">${menu('Model', models, modelEntryOf(attributes), setModel)}</div>
    ${modelEntryOf(attributes) === ownFormula ? formula('model', 'Formula in x, w and b') : ''}`;
}

function viewForm(store: Store, figure: FigureBlock, view: View): TemplateResult {
  const { title, fields, layers } = viewForms[view.tag];
  const views = viewsOf([figure]);
  const shown = layersOf(view);
  const toggle = (layer: string, on: boolean) =>
    store.edit(() => {
      view.attributes.show = [
        ...shown.filter((name) => name !== layer),
        ...(on ? [layer] : []),
      ].join(' ');
    });
  const remove = () => store.edit((activity) => removeView(activity, figure, view));
  return fold(
    nth(
      title,
      view,
      views.filter(({ tag }) => tag === view.tag),
    ),
    html`${attributeFields(store, view.attributes, fields, view.tag)}
      <fieldset class="fields whole layers">
        <legend>Show</legend>
        ${Object.entries(layers).map(([layer, text]) => tick(text, shown.includes(layer), (on) => toggle(layer, on)))}
      </fieldset>
      ${views.length > 1 ? html`<div class="whole">${button('Remove this view', remove)}</div>` : ''}`,
  );
}

export function figureForm(store: Store, figure: FigureBlock): TemplateResult {
  const owners = ownersOf([figure]);
  const problem = (owner: View) =>
    html`${owners.length > 1 ? html`<p class="part">${nth('Part', owner, owners)}</p>` : ''}
    ${dataForm(store, owner)}`;
  const model = (owner: View) =>
    fold(
      `Model, loss and starting line${owners.length > 1 ? nth(', part', owner, owners) : ''}`,
      html`${modelFields(store, owner)} ${attributeFields(store, owner.attributes, problemFields)}`,
    );
  return html`${lessonMenu(store, figure)} ${owners.map(problem)}
    <div class="folds">
      ${owners.map(model)} ${viewsOf([figure]).map((view) => viewForm(store, figure, view))}
      ${fold(
        'Add a view',
        html`<div class="row whole">
          ${viewTags.map((tag) => button(`+ ${viewForms[tag].title}`, () => store.edit((activity) => addView(activity, figure, tag))))}
        </div>`,
      )}
    </div>`;
}
