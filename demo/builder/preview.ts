// The live preview. Only blocks that changed are rebuilt, so the rest keep what was tried in them.
import type { DescentTask, FitLine } from '../../components/index.js';
import { tasksOf, viewsOf, type Activity, type Block } from '../activity/format.js';
import { loadLanguage } from '../activity/languages.js';
import { blockTrees, directionOf, titleTrees, type Placement } from '../activity/markup.js';
import { dataText } from '../activity/points.js';
import { toDom } from '../activity/tree.js';

const placement: Placement = { prefix: 'preview-', level: 3 };
const viewSelector = 'fit-line, loss-surface, descent-player';

export const elementsIn = (root: ParentNode): FitLine[] => [
  ...root.querySelectorAll<FitLine>(`${viewSelector}, descent-task`),
];

export const drawn = (root: ParentNode): Promise<unknown> =>
  Promise.all(elementsIn(root).map((element) => element.ready));

/** What the teacher changed in one view of the preview. */
type Changes = Record<string, string | undefined>;

export class Preview {
  readonly sheet: HTMLElement;
  #built: { key: string; block: Block; nodes: HTMLElement[] }[] = [];
  #figures = '';
  readonly #changes = new Map<Element, Changes>();

  constructor(
    private readonly frame: HTMLElement,
    moved: () => void,
  ) {
    this.sheet = frame.querySelector('.sheet')!;
    const note = ({ target }: Event, changes: Changes) => {
      const view = target as Element;
      if (!view.matches(viewSelector)) return;
      this.#changes.set(view, { ...this.#changes.get(view), ...changes });
      moved();
    };
    frame.addEventListener('line-change', (event) => {
      const { w, b, committed } = event.detail;
      if (committed) note(event, { w: `${w}`, b: `${b}` });
    });
    frame.addEventListener('data-change', (event) => {
      if (event.detail.committed) note(event, { data: dataText(event.detail.points) });
    });
    frame.addEventListener('setting-change', (event) => {
      const { name, value } = event.detail;
      if (/^(rate|optimizer|scaling|view)$/.test(name)) note(event, { [name]: value?.toString() });
    });
  }

  get hasMoved(): boolean {
    return this.#changes.size > 0;
  }

  show(activity: Activity): void {
    const { frame, sheet } = this;
    frame.dataset.theme = activity.theme;
    frame.lang = activity.lang;
    frame.dir = directionOf(activity);
    loadLanguage(activity);
    const spare = this.#built;
    // A task that was passed on other data has not been passed on these.
    const figures = JSON.stringify(viewsOf(activity.blocks));
    const keepsTasks = figures === this.#figures;
    this.#figures = figures;
    this.#built = activity.blocks.map((block) => {
      const key = JSON.stringify(block);
      const at =
        block.type === 'task' && !keepsTasks ? -1 : spare.findIndex((old) => old.key === key);
      const nodes = at < 0 ? blockTrees(block, placement).map(toDom) : spare.splice(at, 1)[0].nodes;
      return { key, block, nodes };
    });
    // Elements have no height until they are drawn, and the preview must not scroll meanwhile.
    sheet.style.minHeight = `${sheet.offsetHeight}px`;
    const nodes = [
      ...titleTrees(activity, placement).map(toDom),
      ...this.#built.flatMap(({ nodes }) => nodes),
    ];
    // What stays is not moved, since a moved element reads its table again.
    const kept = new Set<Element>(nodes);
    for (const child of [...sheet.children]) if (!kept.has(child)) child.remove();
    nodes.forEach((node, index) => {
      if (sheet.children[index] !== node) sheet.insertBefore(node, sheet.children[index] ?? null);
    });
    void drawn(sheet).then(() => (sheet.style.minHeight = ''));
    for (const view of this.#changes.keys()) if (!view.isConnected) this.#changes.delete(view);
  }

  /** Scrolls the preview, but never the page, to a block. */
  async reveal(index: number): Promise<void> {
    await drawn(this.sheet);
    const [node] = this.#built[index]?.nodes ?? [];
    if (!node) return;
    const [box, frame] = [node, this.frame].map((element) => element.getBoundingClientRect());
    const below = Math.max(box.bottom + 16 - frame.bottom, 0);
    this.frame.scrollBy({ top: Math.min(box.top - 16 - frame.top, below) });
  }

  /** The first error on show, and its block. */
  get failure(): { block: Block; message: string } | undefined {
    for (const { block, nodes } of this.#built) {
      const elements = tasksOf([block]).length ? (nodes as FitLine[]) : nodes.flatMap(elementsIn);
      const error = elements.find(({ state }) => state.error)?.state.error;
      if (error) return { block, message: error.message };
    }
  }

  /** The first question on a rate for which the task's own search finds none. */
  async hopelessTask(): Promise<Block | undefined> {
    for (const { block, nodes } of this.#built) {
      if (!nodes[0]?.matches('descent-task[goal$=verge]')) continue;
      const probe = nodes[0].cloneNode() as DescentTask;
      this.sheet.append(Object.assign(probe, { hidden: true, lang: 'en', revealed: true }));
      await probe.ready;
      const isHopeless = probe.solution?.includes(DescentElements.english['task-no-rate']);
      probe.remove();
      if (isHopeless) return block;
    }
  }

  /** Makes what was moved in the preview the place where students start. */
  keepChanges(activity: Activity): void {
    const elements = [...this.sheet.querySelectorAll(viewSelector)];
    viewsOf(activity.blocks).forEach(({ attributes }, index) => {
      for (const [name, value] of Object.entries(this.#changes.get(elements[index]) ?? {})) {
        if (value === undefined) delete attributes[name];
        else attributes[name] = value;
      }
    });
    this.#changes.clear();
  }

  dropChanges(): void {
    for (const element of elementsIn(this.sheet)) element.reset();
    this.#changes.clear();
  }
}
