import { html, type TemplateResult } from 'lit';
import {
  viewsOf,
  viewTags,
  type Block,
  type FigureBlock,
  type View,
} from '../../activity/format.js';
import { explain } from '../errors.js';
import { viewForms } from '../fields/view-fields.js';
import { layoutFields } from '../fields/writing-fields.js';
import { swapDraft } from '../state/drafts.js';
import { isBorrowed, lessonBlocks, lessons, lessonTitle } from '../state/lessons.js';
import { problemOf } from '../state/parameters.js';
import { addView, ownersOf, replaceFigure } from '../state/problems.js';
import { attaching, type Store } from '../state/store.js';
import { button, fold, options } from './controls.js';
import { dataForm, sampleForm } from './data-form.js';
import { modelForm, notationForm } from './model-form.js';
import { nth } from './names.js';
import { proseField } from './prose-field.js';
import { figureFields, stepsForm } from './steps-form.js';
import { viewForm, type MiddleOf } from './view-form.js';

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

function captionForm(store: Store, figure: FigureBlock): unknown {
  const { caption = { text: '' } } = figure;
  const editor = attaching(store, () => (figure.caption = caption));
  return [
    proseField(editor, figure, caption, { label: 'Caption' }),
    figureFields(store, figure, layoutFields),
  ];
}

export function figureForm(store: Store, figure: FigureBlock, middleOf: MiddleOf): TemplateResult {
  const owners = ownersOf([figure]);
  const points = (owner: View) =>
    html`${owners.length > 1 ? html`<p class="part">${nth('Part', owner, owners)}</p>` : ''}
    ${dataForm(store, owner)}`;
  const settings = (owner: View) => {
    const problem = problemOf(store.activity.blocks, owner);
    const part = owners.length > 1 ? nth(', part', owner, owners) : '';
    return [
      owner.attributes.landscape
        ? ''
        : fold(`Noise and test points${part}`, sampleForm(store, owner, problem)),
      fold(`Model, loss and starting line${part}`, modelForm(store, owner, problem)),
      fold(`Symbols and digits${part}`, notationForm(store, owner, problem)),
    ];
  };
  return html`${lessonMenu(store, figure)} ${owners.map(points)}
    <div class="folds">
      ${owners.map(settings)}
      ${viewsOf([figure]).map((view) => viewForm(store, figure, view, middleOf))}
      ${fold(
        'Add a view',
        html`<div class="row whole">
          ${viewTags.map((tag) => button(`+ ${viewForms[tag].title}`, () => store.edit((activity) => addView(activity, figure, tag))))}
        </div>`,
      )}
      ${fold('Caption and layout', captionForm(store, figure))}
      ${fold('Steps', stepsForm(store, figure))}
    </div>`;
}
