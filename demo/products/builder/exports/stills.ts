// What stands in for an activity's moving parts where no script runs: pictures, and numbers as text.
import type { DescentValue } from '../../../../components/index.js';
import {
  proseIn,
  type Activity,
  type Attributes,
  type Block,
  type FigureBlock,
  type Prose,
} from '../../activity/format.js';
import { activityTrees, directionOf } from '../../activity/markup.js';
import { toDom, tree, type Tree } from '../../activity/tree.js';
import { drawn } from '../preview/preview.js';
import { picture } from './picture.js';

/** About the width of a mail's or a feed's column, and room for two plots in a row. */
const width = 660;

/** The picture travels inside the snippet, where a PNG would be three times as long. */
const small = { scale: 1, type: 'image/jpeg' };

export interface Stills {
  pictures: Map<FigureBlock, Tree['attributes']>;
  texts: Map<Attributes, string | undefined>;
}

/** Draws the activity out of sight, as a reader first sees it: the preview may have been moved. */
async function withSheet(
  activity: Activity,
  use: (sheet: HTMLElement, texts: Stills['texts']) => unknown,
) {
  const values: Attributes[] = [];
  const valueText = (value: Attributes) => void values.push(value);
  const content = activityTrees(activity, { prefix: 'still-', level: 2, framed: true, valueText });
  const frame = toDom(
    tree(
      'div',
      {
        class: 'activity',
        'data-theme': activity.theme === 'dark' ? 'dark' : 'light',
        lang: activity.lang,
        dir: directionOf(activity),
        inert: '',
        style: `position: fixed; top: 0; left: -2000px; width: ${width}px`,
      },
      [tree('div', { class: 'sheet' }, content)],
    ),
  );
  document.body.append(frame);
  try {
    await drawn(frame);
    const elements = frame.querySelectorAll<DescentValue>('descent-value');
    await use(
      frame.querySelector('.sheet')!,
      new Map(values.map((value, place) => [value, elements[place].text])),
    );
  } finally {
    frame.remove();
  }
}

const dataAddress = (image: Blob) =>
  new Promise<string>((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.readAsDataURL(image);
  });

/** A player that plays by itself would be caught anywhere on its way. */
function stilled(block: Block, step?: number): Block {
  if (block.type !== 'figure') return block;
  const cells = block.cells.map((cell) =>
    cell.map((view) =>
      'autoplay' in view.attributes
        ? { ...view, attributes: { ...view.attributes, autoplay: 'false' } }
        : view,
    ),
  );
  return {
    ...block,
    cells,
    attributes: step === undefined ? block.attributes : { step: `${step}` },
  };
}

export async function stillsOf(activity: Activity): Promise<Stills> {
  const stills: Stills = { pictures: new Map(), texts: new Map() };
  const figures = activity.blocks.filter((block) => block.type === 'figure');
  const keep = (texts: Stills['texts'], all: Prose[]) => {
    for (const value of all.flatMap(({ values = {} }) => Object.values(values)))
      stills.texts.set(value, texts.get(value));
  };
  await withSheet(
    { ...activity, blocks: activity.blocks.map((block) => stilled(block)) },
    async (sheet, texts) => {
      keep(texts, proseIn(activity.blocks));
      for (const [place, element] of [...sheet.querySelectorAll('descent-figure')].entries()) {
        if (!figures[place].cells.flat().length) continue;
        const src = await dataAddress(await picture('', sheet, { figures: [element], ...small }));
        stills.pictures.set(figures[place], { src, style: 'max-width: 100%; height: auto' });
      }
    },
  );
  // A step's numbers are those of its own step.
  for (const figure of figures) {
    for (const [place, step] of figure.steps?.entries() ?? []) {
      if (!step.values) continue;
      const blocks = activity.blocks.map((block) =>
        stilled(block, block === figure ? place : undefined),
      );
      await withSheet({ ...activity, blocks }, (_, texts) => keep(texts, [step]));
    }
  }
  return stills;
}
