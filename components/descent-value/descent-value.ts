import { html, nothing } from 'lit';
import { Companion } from '../element/companion.js';
import type { Figure } from '../element/figure.js';
import { containKeys } from '../element/keys.js';
import { Pending } from '../element/pending.js';
import { companionStyles } from '../element/styles/companion.js';
import { parameterText } from '../plot/parameter-text.js';
import { awaitedBy, valueOf } from '../quantities/evaluate.js';
import { parseQuantity, writingError, type Quantity } from '../quantities/parse.js';
import { isWithheld, subjectOf } from '../quantities/shown.js';
import { settingError } from '../scene/failure.js';
import {
  connected,
  inDocumentOrder,
  linkEdition,
  membersOf,
  nearest,
  ownerBefore,
} from '../scene/links.js';
import { Memo } from '../scene/memo.js';
import type { Schema } from '../scene/settings.js';
import { descentOf, type Ready } from '../scene/snapshot.js';
import { writingText } from '../text/en/writing.js';
import { dials, type Dial } from './dials.js';
import { valueSchema } from './schema.js';
import { Scrubber, type Scrubbed } from './scrubber.js';
import { valueStyles } from './styles.js';

/** With no `for`: the element around it, else the nearest owner in its figure, else the one before it in the page. */
function elementFor(from: Element, id?: string): Element | undefined {
  if (id) return nearest(from, id);
  const all = [...connected].filter((one) => one.getRootNode() === from.getRootNode());
  const figure = from.closest('descent-figure');
  all.sort(inDocumentOrder);
  return (
    all.find((one) => one.contains(from)) ??
    (figure && (ownerBefore(from) ?? membersOf(figure).at(0))) ??
    all.filter((one) => inDocumentOrder(one, from) < 0).pop() ??
    all.at(0)
  );
}

interface Reading {
  text: string;
  value?: number;
  withheld?: boolean;
  dial?: Dial;
}

/**
 * A number in the prose that follows a figure. Its own text shows until the figure is ready.
 *
 * @tag descent-value
 */
export class DescentValue extends Companion<typeof valueSchema> {
  /** @internal */
  static override schema = this.defineProperties(valueSchema);
  static override styles = [companionStyles, valueStyles];

  /** The id of the element that it follows. By default, the nearest one before it. @attr for */
  declare for: string | undefined;
  /** A quantity: a formula over the parameters, `loss`, `best.w`, `predict(3)` and so on. @attr of */
  declare of: string | undefined;
  /** Significant digits; by default as many as the figure shows. @attr digits */
  declare digits: number | undefined;
  /** The reader can drag or type it. For a parameter, `rate`, `step`, `lambda` or `degree`. @attr scrub */
  declare scrub: boolean;

  #figure?: Figure<Schema>;
  #reading?: Reading;
  /** Whether its figure or a script has asked for its number. */
  #isAsked = false;
  #isBlank = false;
  #waiting: (() => void)[] = [];
  readonly #link = new Memo<Figure<Schema> | undefined>();
  readonly #quantity = new Memo<Quantity>();
  readonly #pending = new Pending(() => this.invalidate());
  readonly #work = this.#pending.work<number>();
  readonly #scrubber = new Scrubber(
    () => (this.#update(), this.#scrubbed),
    () => this.#update(),
  );

  /** The number, unrounded. It is `undefined` while it is loading, hidden or has no value. */
  get value(): number | undefined {
    this.#update();
    return this.#reading?.value;
  }

  /** The number as it is written, or `undefined` while the fallback shows. @internal */
  get text(): string | undefined {
    return this.failure ?? this.#reading?.text;
  }

  /** Resolves once its figure is ready and the number is shown. Never rejects. */
  get ready(): Promise<void> {
    return (async () => {
      for (;;) {
        this.#update();
        await this.#figure?.ready;
        this.#update();
        if (!this.#pending.busy) return;
        await new Promise<void>((wake) => this.#waiting.push(wake));
      }
    })();
  }

  /** @internal */
  override refresh(): void {
    // A blank need not follow its figure: its step wakes it.
    if (!this.#isBlank) this.#update();
  }

  #update(): void {
    this.#isAsked = true;
    super.refresh();
  }

  get #scrubbed(): Scrubbed | undefined {
    const reading = this.#reading;
    if (reading?.dial && reading.value !== undefined) return reading as Scrubbed;
  }

  protected override createRenderRoot(): ShadowRoot {
    containKeys(this);
    return super.createRenderRoot();
  }

  protected override compute(): void {
    const id = this.for;
    const find = () => elementFor(this, id) as Figure<Schema> | undefined;
    const figure = this.isConnected ? this.#link.get([linkEdition, id], find) : undefined;
    if (figure !== this.#figure) {
      this.#figure?.dependents.delete(this);
      (this.#figure = figure)?.dependents.add(this);
    }
    this.#reading = undefined;
    // A page's values would otherwise work out all of its problems while it is being parsed.
    const snapshot = figure?.hasReported || this.#isAsked ? figure?.flush() : undefined;
    if (snapshot?.status === 'ready') this.#reading = this.#read(figure!, snapshot);
    else this.#pending.drop();
    if (figure || !this.isConnected) return;
    throw id ? settingError('no-owner', { name: 'for', id }) : writingError('value-no-figure');
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#scrubber.letGo();
    this.#link.clear();
  }

  #read({ scene, player }: Figure<Schema>, snapshot: Ready): Reading | undefined {
    const { of: text } = this;
    if (!text) throw writingError('value-needs-quantity');
    const { names, dataset, settings } = snapshot;
    const features = dataset.features.length;
    const quantity = this.#quantity.get([text, names, features], () =>
      parseQuantity(text, names, features),
    );
    const { plain } = quantity;
    const dialOf = this.scrub && plain ? dials[plain.kind] : undefined;
    if (this.scrub && !dialOf) throw writingError('value-not-settable', { formula: text });
    if (isWithheld(quantity, snapshot)) return (this.#work.drop(), { text: '?', withheld: true });

    const awaited = this.#pending.busy && !this.#work.busy ? undefined : awaitedBy(quantity);
    if (awaited && !this.#pending.error) this.#pending.waitFor(awaited);
    const descent = descentOf(snapshot, player) ?? snapshot.active;
    const subject = subjectOf(snapshot, descent);
    const { problem, testProblem, line, run, step } = subject;
    const inputs = [quantity, problem, testProblem, snapshot.best, run, step];
    if (!awaited && !this.#pending.isWaiting)
      this.#work.update([...inputs, ...Object.values(line)], () => valueOf(quantity, subject));
    if (this.#pending.error) throw this.#pending.error;

    // The last number, or the fallback, would disagree with the figure.
    const value = this.#pending.busy ? undefined : this.#work.result;
    if (value === undefined || (Number.isNaN(value) && snapshot.busy)) return { text: '…' };
    const numbers = this.locale.numbers.withDigits(this.digits ?? settings.digits);
    const isOutput = !!plain?.inputs.length || plain?.text === 'mean.y';
    const isDate = isOutput ? dataset.yIsDate : plain?.text === 'mean.x' && dataset.xIsDate;
    const isParameter =
      /^(parameter|best|next)$/.test(plain?.kind ?? '') && names.includes(plain!.name);
    const written = isParameter
      ? parameterText(snapshot, numbers, plain!.name, value)
      : numbers.short(value);
    return {
      text: isDate ? numbers.date(value) : written,
      value: Number.isNaN(value) ? undefined : value,
      dial: dialOf?.({ scene, snapshot, descent, line }, plain!.name),
    };
  }

  protected override render(): unknown {
    const isAside = this.closest('descent-step')?.isAside;
    this.#isBlank = !!isAside && !this.failure && !!this.#reading;
    if (this.failure || !this.#reading) return this.renderFailure() ?? html`<slot></slot>`;
    // Another step's number would be false here. Its own text is for print and screen readers.
    const written = isAside ? html`<span class="unseen"><slot></slot></span>` : '';
    const number = this.#renderNumber(this.#reading);
    return html`${written}<span class=${isAside ? 'blank' : nothing}>${number}</span>`;
  }

  #renderNumber(reading: Reading): unknown {
    const { locale } = this;
    const scrubbed = this.#scrubbed;
    const say = locale.words(writingText);
    if (reading.withheld)
      return html`<span role="img" aria-label=${say('value-withheld')}>${reading.text}</span>`;
    if (!scrubbed) return html`<bdi class="number" part="number" dir="ltr">${reading.text}</bdi>`;
    const label = this.getAttribute('aria-label') ?? (scrubbed.dial.label || this.of!);
    return this.#scrubber.render(scrubbed, label, locale.numbers.mark, say('type-number'));
  }

  protected override updated(): void {
    this.closest<Companion<Schema>>('descent-note')?.refresh?.();
    // Each waiter draws it again, so two would wake each other for as long as it is busy.
    if (!this.#pending.busy) for (const wake of this.#waiting.splice(0)) wake();
  }
}
