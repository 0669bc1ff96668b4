// builder.html: a form beside a live preview, and the ways to take the result away.
import { html, render } from 'lit';
import type { Activity } from '../activity/format.js';
import { button } from './form/controls.js';
import { explain } from './errors.js';
import { lessonBlocks, lessons, lessonTitle, starterTitle } from './state/lessons.js';
import { outline } from './form/outline.js';
import { LivePreview } from './preview/preview.js';
import { renumber } from './state/problems.js';
import { Store } from './state/store.js';
import { HomeworkPanel } from './homework/panel.js';
import { ExportPanel } from './exports/export-panel.js';

/** The preview waits for a pause in typing. */
const pauseMs = 150;

const part = (id: string) => document.getElementById(id)!;

let pending: number | undefined;
const store = new Store(() => {
  redraw();
  clearTimeout(pending);
  if (document.activeElement?.matches('[type=text], textarea'))
    pending = window.setTimeout(flush, pauseMs);
  else flush();
}, redraw);
const preview = new LivePreview(part('preview'), () => render(movedBar(), part('moved')));
const homeworkPanel = new HomeworkPanel(store, flush);
const exportPanel = new ExportPanel(store, preview, flush);

function flush(): void {
  clearTimeout(pending);
  preview.variant = homeworkPanel.variant;
  preview.show(store.activity);
  redraw();
  revealFocused();
}

function revealFocused(): void {
  const cards = [...part('form').querySelectorAll('.card')];
  const hasFocus = (element: Element) => element.matches(':focus-within');
  const index = cards.findIndex(hasFocus);
  const step = [...(cards[index]?.querySelectorAll('.step') ?? [])].findIndex(hasFocus);
  if (step >= 0) preview.showStep(index, step);
  void preview.reveal(index);
}

function movedBar(): unknown {
  if (!preview.hasMoved) return '';
  const keep = () => {
    flush();
    preview.keepChanges(store);
  };
  const makeStep = () => {
    flush();
    const [block, step] = preview.keepAsStep(store);
    const card = part('form').querySelectorAll('.card')[block];
    const text = card.querySelectorAll('.step')[step]?.querySelector('textarea');
    text?.closest('.folds > details')!.setAttribute('open', '');
    text?.focus();
  };
  const putBack = () => {
    preview.restart(store.activity);
    redraw();
  };
  return html`<div class="row">
    <p class="hint">You changed the preview, not the figure.</p>
    ${button('Start students from here', keep)}
    ${preview.steppable ? button('Make this a step', makeStep) : ''}
    ${button('Put it back', putBack)}
  </div>`;
}

/** Not a link: the address's fragment is where the work is kept. */
function jumpTo(heading: string): void {
  part(heading).scrollIntoView();
  part(heading).focus();
}

/** Where the teacher was in the form, while away at the preview. */
let formScroll: number | undefined;

function togglePreview(): void {
  const back = formScroll;
  formScroll = back === undefined ? scrollY : undefined;
  if (back === undefined) jumpTo('preview-title');
  else scrollTo(0, back);
  redraw();
}

function toolbar(): unknown {
  const travel = (text: string, move: 'undo' | 'redo') =>
    button(text, () => store.travel(move), { disabled: !store.can(move) });
  return html`${travel('Undo', 'undo')} ${travel('Redo', 'redo')}
  ${button(formScroll === undefined ? 'Preview' : 'Back', togglePreview, { look: 'narrow' })}
  ${button('Take it away', () => jumpTo('take-away'), { look: 'primary' })}`;
}

function redraw(): void {
  render(toolbar(), part('toolbar'));
  render([outline(store, (view) => preview.middleOf(view)), homeworkPanel.render()], part('form'));
  render(movedBar(), part('moved'));
  render(exportPanel.render(), part('exports'));
}

async function start(): Promise<void> {
  if (store.restore()) return;
  const [first] = lessons.flatMap(({ figures }) => figures)[0];
  const asked = new URLSearchParams(location.search).get('figure') ?? first;
  const id = lessonTitle(asked) ? asked : first;
  if (id !== asked)
    store.tell('The lessons have no figure of that name, so this is the first one.');
  const title = id === first ? starterTitle : lessonTitle(id)!;
  const activity: Activity = { title, theme: 'light', lang: 'en', blocks: [] };
  try {
    const blocks = await lessonBlocks(id);
    renumber(blocks, activity);
    activity.blocks = blocks;
  } catch (thrown) {
    store.tell(explain(thrown));
  }
  store.begin(activity);
}

part('form').addEventListener('focusin', () => {
  formScroll = undefined;
  revealFocused();
});
// A number that was typed with a comma is shown as it was understood.
part('form').addEventListener('focusout', () => setTimeout(redraw));
// A file dropped beside its target would otherwise replace the page.
for (const type of ['dragover', 'drop'] as const) {
  addEventListener(
    type,
    (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault(),
  );
}
addEventListener('hashchange', () => store.restore());
addEventListener('beforeunload', (event) => store.keptIn === 'nothing' && event.preventDefault());
void start();
