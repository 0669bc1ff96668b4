// The live preview. An edit changes as little of it as it can, so the rest keeps what was tried there.
import type { DescentFigure, FitLine } from '../../../../components/index.js';
import {
  viewsOf,
  viewTags,
  type Activity,
  type Block,
  type FigureBlock,
  type View,
} from '../../activity/format.js';
import { loadLanguage } from '../../activity/languages.js';
import { blockTrees, directionOf, titleTrees, type Placement } from '../../activity/markup.js';
import { toDom, tree, type Tree } from '../../activity/tree.js';
import { addStep, setInStep } from '../state/steps.js';
import type { Editor } from '../state/store.js';
import { reword } from './element-errors.js';
import { PreviewChanges } from './preview-changes.js';
import { pointsKey } from '../state/problems.js';

const placement: Placement = { prefix: 'preview-', level: 3, framed: true };
/** Pixels left clear around a block that is scrolled to. */
const scrollMargin = 16;
const viewSelector = viewTags.join();
const elementSelector = `${viewSelector}, descent-task`;
const writingSelector = 'descent-figure, descent-value, descent-note';

export const elementsIn = (root: ParentNode): FitLine[] => [
  ...root.querySelectorAll<FitLine>(elementSelector),
];

export const drawn = (root: ParentNode): Promise<unknown> =>
  Promise.all(
    Array.from(
      root.querySelectorAll<FitLine>(`${elementSelector}, ${writingSelector}`),
      ({ ready }) => ready,
    ),
  );

interface Plot {
  fromPixel(left: number, top: number): { x: number; y: number } | undefined;
}

interface BuiltBlock {
  key: string;
  block: Block;
  nodes: HTMLElement[];
  /** Its views, each with what must stay the same for it to be used again. */
  views: { key: string; element: HTMLElement }[];
}

/** Removes and returns the first item with a key. */
function take<Item extends { key: string }>(items: Item[], key: string): Item | undefined {
  const at = items.findIndex((item) => item.key === key);
  return at < 0 ? undefined : items.splice(at, 1)[0];
}

const elementsOf = ({ nodes }: BuiltBlock, selector = elementSelector) =>
  nodes.flatMap((node) => [
    ...(node.matches(selector) ? [node] : []),
    ...node.querySelectorAll(selector),
  ]) as FitLine[];

export class LivePreview {
  readonly sheet: HTMLElement;
  /** The variant to show from the next `show` on, before each problem's own. */
  variant?: string;
  readonly #changes: PreviewChanges;
  #built: BuiltBlock[] = [];
  #figures = '';
  /** The blocks as they were moved, under the activity that Undo goes back to after the moves were kept. */
  readonly #movedBlocks = new WeakMap<Activity, BuiltBlock[]>();
  /** What each view's children were made from. */
  readonly #children = new WeakMap<HTMLElement, string>();

  constructor(
    private readonly frame: HTMLElement,
    moved: () => void,
  ) {
    this.sheet = frame.querySelector('.sheet')!;
    this.#changes = new PreviewChanges(frame, moved);
  }

  get hasMoved(): boolean {
    return this.#views.some((view) => this.#changes.has(view));
  }

  get #views(): FitLine[] {
    return [...this.sheet.querySelectorAll<FitLine>(viewSelector)];
  }

  show(activity: Activity): void {
    const { frame, sheet } = this;
    frame.dataset.theme = activity.theme;
    frame.lang = activity.lang;
    frame.dir = directionOf(activity);
    loadLanguage(activity);
    // Elements have no height until they are drawn, and the preview must not scroll meanwhile.
    sheet.style.minHeight = `${sheet.offsetHeight}px`;
    this.#built = this.#movedBlocks.get(activity) ?? this.#built;
    this.#movedBlocks.delete(activity);
    const built = (this.#built = this.#build(activity.blocks));
    const nodes = [
      ...titleTrees(activity, placement).map((node) => toDom(node)),
      ...built.flatMap(({ nodes }) => nodes),
    ];
    // What stays is not moved, since a moved element reads its table again.
    const kept = new Set<Element>(nodes);
    for (const child of [...sheet.children]) if (!kept.has(child)) child.remove();
    nodes.forEach((node, index) => {
      if (sheet.children[index] !== node) sheet.insertBefore(node, sheet.children[index] ?? null);
    });
    void drawn(sheet).then(() => {
      if (built !== this.#built) return;
      this.#rewordErrors();
      sheet.style.minHeight = '';
    });
  }

  /** Scrolls the preview, but never the page, to a block. */
  async reveal(index: number): Promise<void> {
    await drawn(this.sheet);
    const [node] = this.#built[index]?.nodes ?? [];
    if (!node) return;
    const [box, frame] = [node, this.frame].map((element) => element.getBoundingClientRect());
    const below = Math.max(box.bottom + scrollMargin - frame.bottom, 0);
    this.frame.scrollBy({ top: Math.min(box.top - scrollMargin - frame.top, below) });
  }

  /** Takes a block's figure to a step. */
  showStep(index: number, step: number): void {
    const [figure] = this.#built[index]?.nodes ?? [];
    if (figure?.matches('descent-figure')) (figure as DescentFigure).step = step;
  }

  /** The middle of a view's plot, as `x, y` in its own units. */
  middleOf(view: View): string {
    const element = this.#views[viewsOf(this.#built.map(({ block }) => block)).indexOf(view)];
    const middle = (element as Partial<Plot> | undefined)?.fromPixel?.(
      element.offsetWidth / 2,
      element.offsetHeight / 2,
    );
    return [middle?.x ?? 0, middle?.y ?? 0].map((value) => +value.toPrecision(4)).join(', ');
  }

  /** The first error on show, and its block. */
  get failure(): { block: Block; message: string } | undefined {
    for (const built of this.#built) {
      const error = elementsOf(built).find(({ state }) => state.error)?.state.error;
      if (error) return { block: built.block, message: reword(error) };
      const [message] = elementsOf(built, writingSelector).flatMap(
        ({ shadowRoot }) => shadowRoot?.querySelector('[part~=error]')?.textContent ?? [],
      );
      if (message) return { block: built.block, message: reword({ code: '', message }) };
    }
  }

  /** Makes what was moved in the preview the place where students start. */
  keepChanges(store: Editor): void {
    this.#keep(store, (activity) => this.#changes.applyTo(activity, this.#views));
  }

  /** The one figure that was moved, if a step can say how: none carries points. */
  get steppable(): BuiltBlock | undefined {
    const viewsIn = ({ views }: BuiltBlock) => views.map(({ element }) => element);
    const [moved, other] = this.#built.filter((built) =>
      viewsIn(built).some((view) => this.#changes.has(view)),
    );
    return other || !moved || viewsIn(moved).some((view) => this.#changes.hasPoints(view))
      ? undefined
      : moved;
  }

  /** Makes what was moved a step, after the one on show. Returns its block's place and its own. */
  keepAsStep(store: Editor): [block: number, step: number] {
    const built = this.steppable!;
    const figure = built.block as FigureBlock;
    const places: [number, number] = [
      this.#built.indexOf(built),
      (built.nodes[0] as DescentFigure).step + 1,
    ];
    this.#keep(store, (activity) => {
      // Students start from the figure as it is.
      if (!figure.steps?.length) addStep(figure);
      const step = addStep(figure, places[1]);
      viewsOf([figure]).forEach((view, place) => {
        const changes = this.#changes.attributesOf(built.views[place].element);
        if (Object.keys(changes).length) setInStep(activity, step, view, changes);
      });
    });
    return places;
  }

  #keep(store: Editor, change: (activity: Activity) => void): void {
    const moved = this.#built;
    // The edit is shown with new elements, so that these stay as they are.
    this.#built = [];
    const before = store.edit(change);
    if (before) this.#movedBlocks.set(before, moved);
    else this.#built = moved;
  }

  /** Shows the activity afresh, as a student first sees it. */
  restart(activity: Activity): void {
    this.#built = [];
    this.show(activity);
  }

  #build(blocks: Block[]): BuiltBlock[] {
    // A task that was passed on other data has not been passed on these.
    const { variant } = this;
    const figures = JSON.stringify([variant, viewsOf(blocks)]);
    const spare = this.#built.filter(
      ({ block }) => block.type !== 'task' || figures === this.#figures,
    );
    this.#figures = figures;
    const keys = blocks.map((block) => JSON.stringify([variant, block]));
    const unchanged = keys.map((key) => take(spare, key));
    const spareViews = spare.flatMap(({ views }) => views);
    // What was tried on one set of points means nothing on another.
    const viewKey = (view: View) =>
      [view.tag, view.attributes.id, view.attributes.for, variant, pointsKey(blocks, view)].join();
    const reused = new Set<Element>();
    return blocks.map((block, index) => {
      if (unchanged[index]) return { ...unchanged[index], block };
      const waiting = viewsOf([block]);
      const views: BuiltBlock['views'] = [];
      let oldFigure: HTMLElement | null | undefined;
      const reuse = (node: Tree) => {
        if (node.tag !== waiting[0]?.tag) return;
        const key = viewKey(waiting.shift()!);
        const old = take(spareViews, key)?.element;
        oldFigure ??= old?.closest('descent-figure');
        views.push({ key, element: old ? this.#update(old, node) : this.#create(node) });
        return views.at(-1)!.element;
      };
      const nodes = blockTrees(block, { ...placement, variant }).map((node) => toDom(node, reuse));
      // Only the figure that took its views through its steps knows how to take them back.
      if (oldFigure && !reused.has(oldFigure)) {
        reused.add(oldFigure);
        const [fresh] = nodes.splice(0, 1, oldFigure);
        const attributes = Array.from(fresh.attributes, ({ name, value }) => [name, value]);
        this.#setAttributes(oldFigure, Object.fromEntries(attributes));
        oldFigure.replaceChildren(...fresh.childNodes);
      }
      return { key: keys[index], block, nodes, views };
    });
  }

  #create(node: Tree): HTMLElement {
    const element = toDom(node);
    this.#children.set(element, JSON.stringify(node.children));
    return element;
  }

  #update(element: HTMLElement, node: Tree): HTMLElement {
    this.#setAttributes(element, node.attributes);
    // Points with dates are a child table, which may have 30,000 rows.
    const children = JSON.stringify(node.children);
    if (children !== this.#children.get(element))
      element.replaceChildren(...node.children.map((child) => toDom(child as Tree)));
    this.#children.set(element, children);
    return element;
  }

  #setAttributes(element: HTMLElement, attributes: Tree['attributes']): void {
    for (const name of new Set([...element.getAttributeNames(), ...Object.keys(attributes)])) {
      const value = attributes[name];
      if (value === (element.getAttribute(name) ?? undefined)) continue;
      this.#changes.overrule(element, name);
      // Going by way of no value keeps the element from taking it for an echo of what was dragged.
      if (value !== undefined) element.setAttribute(name, value);
      element.removeAttribute(name);
      if (value !== undefined) element.setAttribute(name, value);
    }
  }

  /** An error that has words for the teacher is hidden, and those are shown above its first block. */
  #rewordErrors(): void {
    const told = new Set<string>();
    for (const built of this.#built) {
      for (const element of elementsOf(built)) {
        const { error } = element.state;
        const message = error ? reword(error) : '';
        const isReworded = !!error && message !== error.message;
        element.classList.toggle('reworded', isReworded);
        if (!isReworded || told.has(message)) continue;
        told.add(message);
        built.nodes[0].before(toDom(tree('p', { role: 'alert', lang: 'en' }, [message])));
      }
    }
  }
}
