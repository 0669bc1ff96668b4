// What the form calls the things in an activity.
import { viewsOf, type Block, type FigureBlock, type View } from '../../activity/format.js';
import { viewForms } from '../fields/view-fields.js';
import { ownersOf } from '../state/problems.js';

/** Names one of several alike by its place among them. */
export const nth = <Item>(name: string, item: Item, all: Item[]): string =>
  all.length > 1 ? `${name} ${all.indexOf(item) + 1}` : name;

export const viewName = (figure: FigureBlock, view: View): string =>
  nth(
    viewForms[view.tag].title,
    view,
    viewsOf([figure]).filter(({ tag }) => tag === view.tag),
  );

/** Such as "Figure 2" or "Figure 2, part 1". */
export function problemName(blocks: Block[], owner: View): string {
  const figures = blocks.filter((block) => block.type === 'figure');
  const figure = figures.find((block) => viewsOf([block]).includes(owner))!;
  const owners = ownersOf([figure]);
  return nth('Figure', figure, figures) + (owners.length > 1 ? nth(', part', owner, owners) : '');
}
