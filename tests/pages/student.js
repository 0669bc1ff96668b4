// A student with a calculator. It knows only the text of a task's givens and the figure's points.
import { calculation, mean } from '../support/by-hand.js';

const plain = (text) => text.replaceAll('θ₁', 'w').replaceAll('θ₀', 'b').replace(/\bh\b/g, 'ŷ');
const number = (text) => calculation(text)();

/** The lowest point of a function with one valley between `lo` and `hi`. */
function lowest(value, lo, hi) {
  for (let cut = 0; cut < 60; cut++) {
    const [left, right] = [lo + (hi - lo) * 0.45, lo + (hi - lo) * 0.55];
    if (value(left) < value(right)) hi = right;
    else lo = left;
  }
  return (lo + hi) / 2;
}

export class Student {
  #best;

  /** `points` are those of the figure's table, for a task that does not list them. */
  constructor(givens, points) {
    this.givens = givens.map(plain);
    const listed = [...(this.given(/^Points .*?: (.*)/)?.matchAll(/\((.+?); (.+?)\)/g) ?? [])];
    this.points = listed.length ? listed.map(([, x, y]) => [number(x), number(y)]) : points;
    const read = (pattern) => this.given(pattern) && number(this.given(pattern));
    this.start = {
      w: read(/^Starting.* w = (\S+?)(,? |$)/),
      b: read(/^Starting.* b = (\S+?)(,? |$)/),
    };
    this.held = this.given(/^Held still: (.)/);
    this.heldAt = read(/^Held still: . = (.*)/);
    this.rate = read(/^Learning rate . = (.*)/);
    this.steps = read(/^Steps.*: (.*)/);
    this.x = read(/^At x = (\S+)/);
    this.method = this.given(/^Method: (\w+)/);
    this.scale = calculation(this.given(/x′ = (.*);/) ?? 'x', 'x');
    this.model = calculation(this.given(/^ŷ = (.*)/) ?? 'w*x+b', 'w', 'b', 'x');
    this.delta = read(/δ = (.*)/);
    const loss = this.given(/^[LJ] = (.*)/) ?? '0';
    const [, term, half] = /^(.*Σ.*) \/ (\(2)?[nm]/.exec(loss) ?? [];
    this.term = term && calculation(term.replace('Σ', `${half ? 0.5 : 1}*`), 'e', 'y', 'ŷ', 'δ');
    this.landscape = !term && calculation(loss, 'w', 'b');
  }

  given(pattern) {
    return this.givens.map((text) => pattern.exec(text)?.[1]).find(Boolean);
  }

  loss({ w, b }, points = this.points) {
    if (this.landscape) return this.landscape(w, b);
    let sum = 0;
    for (const [x, y] of points) {
      const output = this.model(w, b, x);
      sum += this.term(output - y, y, output, this.delta);
    }
    return Number.isNaN(sum) ? Infinity : sum / points.length;
  }

  /** The best height for each slope, and then the best of those. */
  best() {
    return (this.#best ??= this.#findBest());
  }

  #findBest() {
    const columns = this.landscape ? [[0], [1]] : [0, 1].map((at) => this.points.map((p) => p[at]));
    const [across, up] = columns.map((all) => Math.max(...all) - Math.min(...all) || 1);
    const pivot = mean(columns[0]);
    const reach = 10 * Math.max(...columns[1].map(Math.abs));
    const at = (w) => {
      const line = (height) => ({ w, b: height - w * pivot });
      if (this.held === 'b') return { w, b: this.heldAt };
      return line(lowest((height) => this.loss(line(height)), -reach, reach));
    };
    const stride = up / across / 4;
    const slopes = Array.from({ length: 65 }, (_, k) => (k - 32) * stride);
    const losses = slopes.map((w) => this.loss(at(w)));
    const near = slopes[losses.indexOf(Math.min(...losses))];
    const line = at(lowest((w) => this.loss(at(w)), near - stride, near + stride));
    return { ...line, loss: this.loss(line) };
  }

  flatLoss() {
    if (this.landscape) return Infinity;
    const reach = 10 * Math.max(...this.points.map(([, y]) => Math.abs(y)));
    return this.loss({ w: 0, b: lowest((b) => this.loss({ w: 0, b }), -reach, reach) });
  }

  /** Where descent ends. A stochastic one takes the points in turn, for want of the real order. */
  descend(rate, steps) {
    const spread = 1 / (this.scale(1) - this.scale(0));
    const centre = -this.scale(0) * spread;
    const lineOf = ({ w, b }) => ({ w: w / spread, b: b - (w / spread) * centre });
    const at = { w: this.start.w * spread, b: this.start.b + this.start.w * centre };
    for (let step = 0; step < steps && Math.abs(at.w + at.b) < 1e50; step++) {
      const batch =
        this.method === 'stochastic' ? [this.points[step % this.points.length]] : undefined;
      const slope = (name) => {
        const apart = 1e-6 * (Math.abs(at[name]) + 1);
        const side = (way) => this.loss(lineOf({ ...at, [name]: at[name] + way * apart }), batch);
        return name === this.held ? 0 : (side(1) - side(-1)) / (2 * apart);
      };
      const [w, b] = [at.w - rate * slope('w'), at.b - rate * slope('b')];
      if (!batch && Math.hypot(w - at.w, b - at.b) < 1e-10 * Math.hypot(w, b)) break;
      Object.assign(at, { w, b });
    }
    return lineOf(at);
  }

  /** The number that a question of this kind asks for. */
  answer(kind) {
    const [what, name] = kind.split('-');
    if (what === 'loss') return this.loss(this.start);
    if (what === 'quantity') return Math.sqrt(this.best().loss);
    if (what === 'r2') return 1 - this.best().loss / this.flatLoss();
    if (what === 'gradient') return this.start[name] - this.descend(1, 1)[name];
    if (what === 'prediction') return this.model(this.start.w, this.start.b, this.x);
    return (what === 'best' ? this.best() : this.descend(this.rate, this.steps))[name];
  }

  /** Rates a fifth apart, each with what is left of the start's excess loss after the steps allowed. */
  tryRates() {
    const least = this.best().loss;
    const rise = (line, w, b) =>
      this.loss({ w: line.w + w, b: line.b + b }) - this.loss({ w: line.w - w, b: line.b - b });
    // On a landscape, descent may converge to a minimum that is not the lowest.
    const excess = (line) =>
      this.landscape
        ? rise(line, 1e-5, 0) ** 2 + rise(line, 0, 1e-5) ** 2
        : this.loss(line) - least;
    const left = (end) => excess(end) / excess(this.start);
    let lowRate = 100;
    while (lowRate > 1e-12 && !(this.loss(this.descend(lowRate, 3)) < this.loss(this.start)))
      lowRate /= 2;
    const rates = Array.from({ length: 26 }, (_, k) => +(lowRate * 1.2 ** (k - 10)).toPrecision(3));
    return rates.map((rate) => {
      const end = this.descend(rate, this.steps);
      return {
        rate,
        left: Math.hypot(end.w, end.b) > 1e9 ? Infinity : left(end),
        blowsUp: Math.hypot(end.w, end.b) > 1e9,
      };
    });
  }
}
