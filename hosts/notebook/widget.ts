// The browser's end of the widget. The build puts the classic script before it.
import type { DescentPlayer, EventDetails, FitLine } from '../../components/index.js';
import { packPoints, rowCount, unpackPath, unpackPoints } from './arrays.js';
import type { Model, Traits } from './model.js';

/** Jupyter's server drops the connection at a message of 10 MiB from the browser. */
const partSize = 4_000_000;

const inputs = ['_points', '_options', '_start', '_path'] as const;
type Inputs = Pick<Traits, (typeof inputs)[number]>;

/** The player's properties that say how a path was meant to descend. */
const method = ['optimizer', 'rate', 'schedule', 'momentum', 'batchSize', 'seed'];

/** In a race the engine's run has a name, and as many steps as the path. */
const optionsIn = ({ _options, _path }: Partial<Inputs>): Traits['_options'] => ({
  ...(_path?.bytes && { 'player.label': 'engine', 'player.steps': rowCount(_path) - 1 }),
  ..._options,
});

const isSame = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);

const create = <Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
) => Object.assign(document.createElement(tag), properties);

/** An element ignores the value that it was last given, even if the reader has since chosen another. */
function insist(element: HTMLElement, property: string, value: unknown): void {
  Reflect.set(element, property, undefined);
  Reflect.set(element, property, value);
}

/** One output of a figure. A figure that is displayed twice has two, on one model. */
class View {
  /** All of a notebook's outputs share one document. */
  readonly #id = `descent-${Math.random().toString(36).slice(2)}`;
  readonly #line: FitLine = create('fit-line', { id: this.#id });
  readonly #player: DescentPlayer = create('descent-player', {
    id: `${this.#id}-player`,
    for: this.#id,
  });
  /** Plays the path from Python. */
  #rival?: DescentPlayer;
  readonly #figure = create('descent-figure', {});
  readonly #elements = {
    figure: this.#figure,
    line: this.#line,
    surface: create('loss-surface', { for: this.#id }),
    player: this.#player,
  };
  /** What the elements have. */
  #applied: Partial<Inputs> = {};
  #hasEdits = false;
  /** The parameters that have been assigned since the problem last changed. */
  readonly #assigned = new Set<string>();

  constructor(
    private readonly model: Model,
    box: HTMLElement,
  ) {
    box.classList.add('descent-elements');
    // Or a key that is typed in a figure's field would be a command to JupyterLab.
    box.dataset.lmSuppressShortcuts = 'true';
    this.#apply();
    this.#figure.prepend(this.#line, this.#elements.surface, this.#player);
    box.append(this.#figure);
    for (const name of [...inputs, '_edition'] as const) {
      model.on(`change:${name}`, () => this.#apply());
    }
    box.addEventListener('line-change', ({ detail: { parameters } }) =>
      this.#save('_start', { ...model.get('_start'), parameters }),
    );
    box.addEventListener('data-change', ({ detail }) => detail.committed && this.#send(detail));
    box.addEventListener('setting-change', ({ target, detail }) => this.#chose(target, detail));
    box.addEventListener('state-change', () => this.#report());
  }

  /** Gives the elements what has changed in the model. */
  #apply(): void {
    const before = this.#applied;
    const now = Object.fromEntries(inputs.map((name) => [name, this.model.get(name)])) as Inputs;
    const { _points, _start, _path } = (this.#applied = now);

    // Python's copy of an edit may come after the reader's next one.
    if (_points !== before._points && !(this.#hasEdits && _points.source === this.#id)) {
      this.#hasEdits = false;
      this.#line.data = unpackPoints(_points);
      this.#assigned.clear();
    }
    const [was, options] = [optionsIn(before), optionsIn(now)];
    for (const key of Object.keys({ ...was, ...options })) {
      const [role, property] = key.split('.');
      if (isSame(options[key], was[key])) continue;
      insist(Reflect.get(this.#elements, role), property, options[key]);
      if (role === 'line') this.#assigned.clear();
    }
    if (_path !== before._path) this.#race(_path);
    if (!isSame(_start, before._start)) {
      this.#line.parameters = _start.parameters;
      if (before._start) this.#restart(before._start, _start);
    }
    void this.#line.ready.then(() => this.#report());
  }

  /**
   * Each assignment in a cell comes by itself, so a new problem may be drawn before its start is here.
   * The first value that each parameter then gets refits the surface. Later ones, as from a slider, do not.
   */
  #restart(before: Traits['_start'], now: Traits['_start']): void {
    insist(this.#player, 'step', 0);
    const known = this.#assigned.size;
    for (const [name, value] of Object.entries(now.parameters ?? {})) {
      if (value !== (before.parameters?.[name] ?? 0)) this.#assigned.add(name);
    }
    if (this.#assigned.size === known) return;
    const surface = create('loss-surface', { for: this.#id });
    for (const [key, value] of Object.entries(this.model.get('_options'))) {
      const [role, property] = key.split('.');
      if (role === 'surface') Reflect.set(surface, property, value);
    }
    this.#elements.surface.replaceWith(surface);
    this.#elements.surface = surface;
  }

  #race(path: Traits['_path']): void {
    this.#rival?.remove();
    if (!path.bytes) return;
    this.#rival = create('descent-player', {
      ...Object.fromEntries(
        method.map((name) => [name, path.options[`player.${name}`] ?? undefined]),
      ),
      ...{ for: this.#id, sync: this.#player.id, label: 'yours', path: unpackPath(path) },
    });
    this.#figure.append(this.#rival);
  }

  #chose(target: unknown, { name, value }: EventDetails['setting-change']): void {
    const [role] = Object.entries(this.#elements).find(([, it]) => it === target) ?? [];
    if (!role) return;
    const options = { ...this.model.get('_options'), [`${role}.${name}`]: value };
    this.#save('_options', JSON.parse(JSON.stringify(options)));
  }

  #send({ points }: EventDetails['data-change']): void {
    const { imported, xLabels, yLabel } = this.#line.state;
    const labels = imported ? [...xLabels, yLabel] : this.model.get('_points').labels;
    // Python may assign the first points again, which must then count as a change.
    this.#line.data = { ...points, xLabels: labels.slice(0, -1), yLabel: labels.at(-1) };
    this.#hasEdits = true;
    const bytes = packPoints(points);
    const whole = { labels, size: bytes.byteLength, source: this.#id };
    for (let at = 0; !at || at < whole.size; at += partSize) {
      this.model.send({ ...whole, at }, undefined, [bytes.slice(at, at + partSize)]);
    }
  }

  #report(): void {
    if (!this.#figure.isConnected) return;
    const figures = [...this.#figure.children] as FitLine[];
    const error = figures.map(({ state }) => state.error?.message).find(Boolean);
    const { status, parameters, best } = this.#line.state;
    const edition = this.model.get('_edition');
    if (error) this.#save('_report', { edition, error });
    else if (status === 'ready')
      this.#save('_report', { edition, parameters, best: best?.parameters });
  }

  #save<Name extends keyof Traits>(name: Name, value: Traits[Name]): void {
    if (isSame(value, this.model.get(name))) return;
    Reflect.set(this.#applied, name, value);
    this.model.set(name, value);
    this.model.save_changes();
  }
}

/**
 * JupyterLab hides itself for a frame as it changes theme, so no transition tells the elements of the
 * new colours. They read them afresh when they are put back. Returns a function that stops it.
 */
function followTheme(box: HTMLElement): () => void {
  const putBack = () => box.append(...box.children);
  const theme = new MutationObserver(() =>
    requestAnimationFrame(() => requestAnimationFrame(putBack)),
  );
  theme.observe(document.body, { attributeFilter: ['data-jp-theme-name'] });
  return () => theme.disconnect();
}

export default {
  render({ model, el }: { model: Model; el: HTMLElement }): () => void {
    new View(model, el);
    return followTheme(el);
  },
};
