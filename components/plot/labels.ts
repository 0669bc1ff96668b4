import { svg, type TemplateResult } from 'lit';
import type { commonText } from '../text/en/common.js';
import type { Say } from '../text/locale.js';
import { shorten, textWidth } from './axes.js';
import { boxAround, cornersOf, crosses, encloses, overlaps } from './collisions.js';
import { clipSegment, xy } from './paths.js';
import { clamp, type Box, type Pixel } from './plane.js';

export interface Label {
  text: string;
  className: string;
  /** The places that it may stand at, the best first. */
  anchors: Pixel[];
  /** The line that it names, as given to `avoidLine`. Without one it names a point. */
  line?: Pixel[];
  /** Written across its line and never beside it, as a contour's level is. */
  inline?: boolean;
  /** It has its line's colour, so a line close by cannot be taken for its own. */
  tinted?: boolean;
}

interface Obstacle {
  box: Box;
  cost: number;
  isText?: boolean;
  /** Where it is, if it is a dot, which the labels of other things should not seem to name. */
  dot?: Pixel;
}

/** Above, below, right, left, then the corners. */
const sides: Pixel[] = [0, 4, 2, 6, 1, 7, 3, 5].map((eighth) => [
  Math.round(Math.sin((eighth * Math.PI) / 4)),
  -Math.round(Math.cos((eighth * Math.PI) / 4)),
]);

/** Pixels from a label to what it names: clear of a line, of a dot, and of a handle's halo. */
const gaps = { line: 3, dot: 6, handle: 13 };
/** In a crowd a label stands this many pixels off, with a leader line to its point. */
const leaderGaps = [22, 36, 52, 70, 90];

/** What each fault costs a place. Being misread or hiding data outweighs many crossed lines. */
const costs = { inline: 1, leader: 2, crossed: 3, ambiguous: 20, coversDot: 30 };

/** The labels of a drawing share this many anchors, so that dozens can be placed in a frame. */
const mostAnchors = 400;

/** A line of text, in ems. */
const lineHeight = 1.2;

/** From the middle to the end, then back from the middle to the start. */
export function fromMiddle(line: Pixel[]): Pixel[] {
  const middle = line.length >> 1;
  return [...line.slice(middle), ...line.slice(0, middle).reverse()];
}

/** On whole pixels, since a browser lays text out again for the least move. */
const text = (words: string, className: string, [x, y]: Pixel, em: number) =>
  svg`<text class=${className} part="label" text-anchor="middle" x=${Math.round(x)} y=${Math.round(y + 0.34 * em)}>${words}</text>`;

const halfSize = (words: string, em: number) => [textWidth(words, em) / 2, (lineHeight * em) / 2];

/** A patch of the page's colour, which interrupts whatever runs under some text. */
const backing = ({ left, right, top, bottom }: Box) =>
  svg`<rect class="backing" rx="3" x=${left} y=${top} width=${right - left} height=${bottom - top} />`;

/** Breaks phrases into as few lines as fit a width, never inside a phrase. */
function wrap(phrases: string[], width: number, em: number): string[] {
  const lines: string[] = [];
  for (const phrase of phrases) {
    const joined = `${lines.at(-1)} ${phrase}`;
    if (lines.length && textWidth(joined, em) <= width) lines[lines.length - 1] = joined;
    else lines.push(phrase);
  }
  return lines;
}

/** A readout above a point, over everything else and inside the plot. */
export function tooltip(words: string, className: string, at: Pixel, plot: Box, em: number) {
  const [halfWidth, halfHeight] = [textWidth(words, em) / 2, 0.8 * em];
  const rise = halfHeight + gaps.handle;
  const centre: Pixel = [
    clamp(at[0], plot.left + halfWidth, plot.right - halfWidth),
    at[1] - rise - halfHeight < plot.top ? at[1] + rise : at[1] - rise,
  ];
  return svg`${backing(boxAround(centre, halfWidth, halfHeight))}${text(words, `label ${className}`, centre, em)}`;
}

const areaOf = ({ left, right, top, bottom }: Box): number => (right - left) * (bottom - top);

/**
 * Collects a drawing's labels and what they must keep clear of, then places each in turn. A label
 * never leaves the plot or covers a handle or another label: with no room it is left out, and counted.
 */
export class Labels {
  /** Phrases to write in the emptiest corner, in no more lines than `rows`. */
  caption?: { phrases: string[]; className: string; rows?: number };
  readonly #labels: Label[] = [];
  readonly #named: Pixel[] = [];
  readonly #obstacles: Obstacle[] = [];
  readonly #lines: { line: Pixel[]; corners: Pixel[] }[] = [];

  add(...labels: Label[]): void {
    this.#labels.push(...labels.filter((label) => label.text));
  }

  avoidHandle(at: Pixel): void {
    this.avoidBox(boxAround(at, gaps.handle - 1));
  }

  avoidBox(box: Box): void {
    this.#obstacles.push({ box, cost: Infinity });
  }

  avoidDot(dot: Pixel, always = false): void {
    const cost = always ? Infinity : costs.coversDot;
    this.#obstacles.push({ box: boxAround(dot, gaps.dot - 1), cost, dot });
  }

  avoidLine(line: Pixel[]): void {
    this.#lines.push({ line, corners: cornersOf(line) });
  }

  addPoint(text: string, className: string, at: Pixel): void {
    this.avoidDot(at, true);
    this.#named.push(at);
    this.add({ text, className, anchors: [at] });
  }

  addLine(text: string, className: string, line: Pixel[], how: Partial<Label> = {}): void {
    this.avoidLine(line);
    this.add({ text, className, anchors: fromMiddle(line), line, ...how });
  }

  render(plot: Box, em: number, say: Say<typeof commonText>): unknown {
    const caption = this.#placeCaption(plot, em);
    const fixed = this.#obstacles.length;
    const placeAll = () => this.#labels.map((label) => this.#place(label, plot, em));
    const lost = (placed: unknown[]) =>
      this.#labels.filter(({ anchors, inline }, i) => anchors.length && !inline && !placed[i])
        .length;
    let placed = placeAll();
    if (!lost(placed)) return [caption, placed];
    // Again, with a corner kept for saying how many had no room.
    const note = (count: number) => say('labels-left-out', { count });
    const [halfWidth, halfHeight] = halfSize(note(this.#labels.length), em);
    this.#obstacles.length = fixed;
    const boxAt = (at: Pixel) => boxAround(at, halfWidth, halfHeight);
    const centre = [plot.bottom - halfHeight, plot.top + halfHeight]
      .flatMap((y) => [plot.right - halfWidth, plot.left + halfWidth].map((x): Pixel => [x, y]))
      .reduce((a, b) => (this.#cost(boxAt(b)) < this.#cost(boxAt(a)) ? b : a));
    this.#obstacles.push({ box: boxAt(centre), cost: Infinity });
    placed = placeAll();
    return [
      caption,
      placed,
      lost(placed) ? text(note(lost(placed)), 'label left-out', centre, em) : '',
    ];
  }

  /**
   * What a box covers, counted only until it reaches `limit`. `near` is the larger box in which
   * anything else could be taken for the label's subject.
   */
  #cost(box: Box, limit = Infinity, near?: Box, label?: Label): number {
    let total = 0;
    for (const { box: other, cost, dot } of this.#obstacles) {
      if (overlaps(box, other)) total += cost;
      else if (near && dot && dot !== label?.anchors[0] && overlaps(near, other))
        total += costs.ambiguous;
      if (total >= limit) return total;
    }
    for (const { line, corners } of this.#lines) {
      if (total >= limit) break;
      if (near && label?.line && line !== label.line && crosses(corners, near))
        total += costs.ambiguous;
      else if (crosses(corners, box)) total += costs.crossed;
    }
    return total;
  }

  /** A leader must not strike through another label. */
  #strikesText(leader: Pixel[]): boolean {
    return this.#obstacles.some(({ box, isText }) => isText && crosses(leader, box));
  }

  #place(label: Label, plot: Box, em: number): TemplateResult | undefined {
    const { line, inline } = label;
    const stride = Math.ceil((label.anchors.length * this.#labels.length) / mostAnchors);
    const anchors = label.anchors.filter((_, index) => index % stride === 0);
    const words = shorten(label.text, (line ? 0.5 : 0.7) * (plot.right - plot.left), em);
    const [halfWidth, halfHeight] = [textWidth(words, em) / 2 + 1, (lineHeight * em) / 2];
    let chosen: { centre: Pixel; box: Box; anchor: Pixel; gap: number } | undefined;
    let least = Infinity;
    const consider = (anchor: Pixel, side: Pixel, gap: number, price: number) => {
      if (price >= least) return;
      // At a corner the same gap along both axes would be further away.
      const away = side[0] && side[1] ? 0.7 * gap : gap;
      const centre: Pixel = [
        anchor[0] + side[0] * (halfWidth + away),
        anchor[1] + side[1] * (halfHeight + away),
      ];
      const box = boxAround(centre, halfWidth, halfHeight);
      if (!encloses(plot, box)) return;
      const canMislead = gap && gap < leaderGaps[0] && !label.tinted;
      const near = canMislead
        ? boxAround(centre, halfWidth + 2 * gap, halfHeight + 2 * gap)
        : undefined;
      const cost = price + this.#cost(box, least - price, near, label);
      if (cost < least && !(gap >= leaderGaps[0] && this.#strikesText([anchor, centre])))
        [least, chosen] = [cost, { centre, box, anchor, gap }];
    };
    const besides = inline ? [] : line ? [gaps.line] : [gaps.dot, gaps.handle];
    for (const anchor of anchors) {
      if (!least) break;
      for (const gap of besides) for (const side of sides) consider(anchor, side, gap, 0);
      if (line || inline) consider(anchor, [0, 0], 0, inline ? 0 : costs.inline);
    }
    // A line that lies under a handle all along is named as a point is, from the first place with room.
    if (least && anchors.length && !inline && (!line || !chosen)) {
      for (const anchor of line ? anchors : [anchors[0]]) {
        leaderGaps.forEach((gap, ring) => {
          for (const side of sides) consider(anchor, side, gap, costs.leader * (ring + 2));
        });
        if (chosen) break;
      }
    }
    if (!chosen) return;
    const { centre, box, anchor, gap } = chosen;
    this.#obstacles.push({ box, cost: Infinity, isText: true });
    const leader = gap >= leaderGaps[0] && clipSegment(anchor, centre, box);
    if (leader) this.avoidLine([anchor, leader[0]]);
    return svg`${leader ? svg`<path class="leader" d="M${xy(anchor)}L${xy(leader[0])}" />` : ''}${
      gap || inline ? '' : backing(box)
    }${text(words, `label ${label.className}`, centre, em)}`;
  }

  #placeCaption(plot: Box, em: number): unknown {
    if (!this.caption) return;
    const { phrases, className, rows = Infinity } = this.caption;
    const margin = em / 2;
    const room = plot.right - plot.left - 2 * margin;
    // One long line, or a narrow stack that can slip in beside the data.
    const places = [room, room / 2].flatMap((most) => {
      const lines = wrap(phrases, most, em);
      const halfWidth = Math.max(...lines.map((line) => textWidth(line, em))) / 2;
      const halfHeight = (lines.length * lineHeight * em) / 2;
      const [across, down] = [halfWidth + margin, halfHeight + margin / 2];
      return [plot.top + down, plot.bottom - down].flatMap((y) =>
        [plot.right - across, plot.left + across].map((x) => {
          const box = boxAround([x, y], halfWidth, halfHeight);
          // A named point needs room around it, for its name and to be seen in its place.
          const near = boxAround([x, y], halfWidth + em, halfHeight + 1.5 * em);
          const crowds = this.#named.some((dot) => overlaps(near, boxAround(dot, gaps.dot)));
          const fits = lines.length <= rows && encloses(plot, box) && !crowds;
          return { lines, box, cost: fits ? this.#cost(box) : Infinity };
        }),
      );
    });
    const { lines, box, cost } = places.reduce((a, b) => (b.cost < a.cost ? b : a));
    // In a very small plot it would hide what it describes.
    if (cost === Infinity || areaOf(box) > areaOf(plot) / 5) return;
    this.#obstacles.push({ box, cost: Infinity });
    return svg`<g class="caption ${className}" part=${className}>${backing(box)}${lines.map(
      (line, row) =>
        text(
          `${line} `,
          'label',
          [(box.left + box.right) / 2, box.top + (row + 0.5) * lineHeight * em],
          em,
        ),
    )}</g>`;
  }
}
