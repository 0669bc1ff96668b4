// Random problems in any units, and checks of all that the engine says of them against reference.js.
import { optimizers, optimizerTraits } from '../../../components/engine/index.js';
import * as reference from './reference.js';
import { finish, random } from './support.js';

/** Each form is written for x and y of size 1, and `truth` gives its parameters in other units. */
const forms = [
  {
    model: 'line',
    far: 1e6,
    score: (w, b, x) => w * x + b,
    truth: (u) => [u.y / u.x, u.y * (0.3 - u.from)],
  },
  {
    model: 'logistic',
    far: 1e6,
    score: (w, b, x) => w * x + b,
    truth: (u) => [5 / u.x, -5 * (u.from + 0.5)],
  },
  {
    model: 'w*x+b',
    far: 1e5,
    score: (w, b, x) => w * x + b,
    truth: (u) => [-u.y / u.x, u.y * (2 + u.from)],
  },
  {
    model: 'w*exp(b*x)',
    far: 100,
    score: (w, b, x) => w * Math.exp(b * x),
    truth: (u) => [u.y * Math.exp(-1.5 * u.from), 1.5 / u.x],
  },
  {
    model: 'w*exp(-x/b)',
    far: 30,
    score: (w, b, x) => w * Math.exp(-x / b),
    truth: (u) => [u.y * Math.exp(2 * u.from), u.x / 2],
  },
  {
    model: 'w*(1-exp(-b*x))',
    far: 0,
    score: (w, b, x) => w * (1 - Math.exp(-b * x)),
    truth: (u) => [u.y, 3 / u.x],
  },
  { model: 'w*x^b', far: 1, score: (w, b, x) => w * x ** b, truth: (u) => [u.y / u.x ** 1.7, 1.7] },
  {
    model: 'w*x/(b+x)',
    far: 0,
    score: (w, b, x) => (w * x) / (b + x),
    truth: (u) => [u.y, 0.2 * u.x],
  },
  {
    model: 'w*sin(b*x)',
    far: 3,
    score: (w, b, x) => w * Math.sin(b * x),
    truth: (u) => [u.y, (3 + 15 * u.any) / u.x],
  },
  {
    model: 'w*max(0,x-b)',
    far: 1e4,
    score: (w, b, x) => w * Math.max(0, x - b),
    truth: (u) => [u.y / u.x, u.x * (u.from + 0.4)],
  },
  {
    model: 'tanh(w*x+b)',
    far: 1e4,
    unitless: true,
    score: (w, b, x) => Math.tanh(w * x + b),
    truth: (u) => [3 / u.x, -3 * (u.from + 0.5)],
  },
  {
    model: 'exp(-(x-b)^2/w^2)',
    far: 1e6,
    unitless: true,
    score: (w, b, x) => Math.exp(-((x - b) ** 2) / w ** 2),
    truth: (u) => [0.3 * u.x, u.x * (u.from + 0.45)],
  },
];

/** The same problem, and the same run, for the same seed. */
export function trialFor(seed) {
  const next = random(Math.imul(seed, 0x9e3779b1) >>> 0);
  const pick = (list) => list[Math.floor(next() * list.length)];
  next();
  const form = next() < 0.45 ? pick([forms[0], forms[0], forms[1]]) : pick(forms.slice(2));
  const [isLogistic, isFormula] = [form === forms[1], forms.indexOf(form) > 1];
  const unit = () => pick([1, 10 ** Math.round(18 * next() - 9)]);
  const units = {
    x: unit(),
    y: form.unitless || isLogistic ? 1 : unit(),
    from: pick([0, form.far ** next() * +!!form.far]),
    any: next(),
  };
  const count = 8 + Math.floor(next() * 25);
  const isSkewed = !isFormula && next() < 0.3;
  const places = Array.from({ length: count }, (_, i) =>
    isSkewed ? Math.exp(6 * (next() + next() - 1)) : (i + 0.1 + 0.8 * next()) / count,
  );
  const x = places.map((place) => units.x * (units.from + place));
  const [w, b] = form.truth(units);
  const lift = form === forms[0] ? pick([0, 0, 1e3, 1e8]) * units.y : 0;
  const noise = pick([0, 1e-3, 0.03, 0.1]) * units.y;
  const y = x.map((at) => {
    const score = form.score(w, b, at);
    return isLogistic
      ? +(next() < 1 / (1 + Math.exp(-score)))
      : score + lift + noise * (next() - next());
  });
  const loss = isLogistic ? 'log' : pick(['mse', 'rss', 'half-mse', 'mae', 'huber']);
  const options = {
    x,
    y,
    model: form.model,
    loss,
    huberDelta: pick([1, 0.02 * units.y]),
    scaling: isFormula ? 'none' : pick(['none', 'center', 'standardize']),
  };
  const optimizer = pick(optimizers.filter((name) => name !== 'newton' || loss !== 'mae'));
  const start = pick([
    {},
    {},
    { w: 1, b: 1 },
    { w: w * (0.5 + next()), b: (b + lift) * (0.9 + 0.2 * next()) },
  ]);
  const plan = { optimizer, ...start, steps: pick([undefined, undefined, 3, 30, 300]) };
  const factor = pick([undefined, undefined, 1e-3, 0.1, 3, 4.1, 100]);
  return {
    options,
    score: isFormula ? form.score : undefined,
    truth: { w, b: b + lift },
    plan,
    factor,
    units,
    form,
  };
}

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** A plain view of a trial's loss, with its rounding. */
function plainly({ options, score }) {
  const loss = ({ w, b }) => reference.measure({ ...options, score }, w, b).loss;
  /** What the loss may be out by, since each of w, b, x and y is rounded. */
  const rounding = ({ w, b }) => {
    const predict = score ?? ((w, b, x) => w * x + b);
    const changes = options.x.map((x, i) => {
      const [value, y, up] = [predict(w, b, x), options.y[i], 1 + 1e-15];
      const moves = [
        predict(w * up, b, x),
        predict(w, b * up, x),
        predict(w, b, x * up),
        value + 1e-15 * y,
      ];
      const out = moves.reduce((sum, moved) => sum + Math.abs(moved - value), 0);
      const at = (z) => reference.measure({ ...options, x: [0], y: [y] }, 0, z).loss;
      return Math.max(at(value + out), at(value - out)) - at(value);
    });
    return mean(changes) * (options.loss === 'rss' ? changes.length : 1) + 1e-13 * loss({ w, b });
  };
  const level = (b) => reference.measure(options, 0, b).loss;
  const flat =
    options.loss === 'log' ? Math.LN2 : Math.min(...[mean(options.y), ...options.y].map(level));
  return { loss, rounding, flat };
}

function isSeparable({ x, y }) {
  const [no, yes] = [0, 1].map((label) => x.filter((_, i) => y[i] === label));
  return Math.max(...no) <= Math.min(...yes) || Math.max(...yes) <= Math.min(...no);
}

/** Returns what is untrue about the best fit. */
export function faultsOfBest(engine, trial) {
  const { options, truth, units, form } = trial;
  const { loss, rounding, flat } = plainly(trial);
  const problem = engine.problem(options);
  const best = problem.best();
  problem.dispose();
  if (options.loss === 'log' && isSeparable(options))
    return best ? ['a best for separable labels'] : [];
  if (!best) return ['no best'];
  const faults = [];
  const slack =
    rounding(best) + 1e-9 * best.loss + (/mse|rss/.test(options.loss) ? 1e-20 : 1e-10) * flat;
  if (!(Math.abs(loss(best) - best.loss) <= slack))
    faults.push(`its loss is ${loss(best)}, not ${best.loss}`);
  const lowest = reference.simplexSearch(loss, [truth, best]);
  if (best.loss > lowest.loss + slack + rounding(lowest))
    faults.push(`${best.loss} is above ${lowest.loss}`);
  if (!trial.score && options.loss !== 'mae' && options.loss !== 'huber' && !best.unique)
    faults.push('not unique');

  // In other units, the same curve.
  const [byX, byY] = [3e5 / units.x, form.unitless || options.loss === 'log' ? 1 : 7e-4 / units.y];
  const other = engine.problem({
    ...options,
    x: options.x.map((x) => x * byX),
    y: options.y.map((y) => y * byY),
    huberDelta: options.huberDelta * byY,
  });
  const again = other.best();
  const power = options.loss === 'mae' ? 1 : 2;
  if (!again || Math.abs(again.loss / byY ** power - best.loss) > 4 * slack + 1e-8 * best.loss)
    faults.push(`in other units the loss is ${again?.loss / byY ** power}, not ${best.loss}`);
  other.dispose();
  return faults;
}

/** Returns what is untrue about a run's outcome. */
function faultsOfRun(problem, trial, plan, run) {
  const { loss, rounding, flat } = plainly(trial);
  const best = problem.best();
  const at = (step) => ({ w: run.w.at(step), b: run.b.at(step) });
  const last = run.loss.length - 1;
  const faults = [];
  const onwards = () =>
    problem.descend({
      ...plan,
      rate: run.guarded ? plan.rate : run.rate,
      steps: Math.min(2 * last + 2000, 200_000),
    });
  if (
    best &&
    run.loss.some(
      (value, step) =>
        value < best.loss * (1 - 1e-8) - 1e-11 * flat && value < best.loss - 4 * rounding(at(step)),
    )
  )
    faults.push('a step is below the best');
  if (run.outcome === 'converged') {
    const bar = best && (best.loss ? best.loss * 1.0001 : 1e-8 * flat) + rounding(at(-1));
    if (!(loss(at(-1)) <= bar))
      faults.push(`converged at ${loss(at(-1))}, where the best is ${best?.loss}`);
  } else if (run.outcome === 'diverged') {
    const further = onwards();
    if (
      run.reason !== 'undefined' &&
      !(further.reason === 'overflow' || Math.max(...further.loss.slice(-50)) > further.loss[0])
    )
      faults.push('it is said to diverge, but comes down');
    if (plan.rate === undefined && run.reason !== 'undefined')
      faults.push('the default rate diverges');
  } else if (run.outcome === 'oscillating') {
    const further = onwards();
    const tail = (row) => [...further[row].slice(-1000)];
    const centre = { w: mean(tail('w')), b: mean(tail('b')) };
    // A bounce across a corner may be so lopsided that only its ends show the minimum to be between them.
    const straddles = (row) =>
      Math.min(...tail(row)) <= best[row] && best[row] <= Math.max(...tail(row));
    if (further.outcome === 'converged') faults.push('it is said to oscillate, but converges');
    else if (
      !trial.score &&
      !['w', 'b'].every(straddles) &&
      loss(centre) - best.loss > 0.9 * (mean(tail('loss')) - best.loss) + rounding(centre) &&
      loss(centre) > best.loss * 1.01
    )
      faults.push('it is said to oscillate about the minimum, but is elsewhere');
  } else if (run.reason === 'no-minimum' && best) faults.push('it is said to have no minimum');
  else if (run.reason === 'local-minimum') {
    if (best && !(loss(at(-1)) > best.loss)) faults.push('its local minimum is the best');
  } else if (run.reason === 'saddle') {
    const nearby = [1.001, 0.999].flatMap((by) => [
      { ...at(-1), w: at(-1).w * by },
      { ...at(-1), b: at(-1).b * by },
    ]);
    if (nearby.some((point) => loss(point) < loss(at(-1)) * (1 - 1e-5)))
      faults.push('its ground is not level');
  }
  if (
    plan.rate === undefined &&
    run.loss.some((value) => value > 100 * (run.loss[0] + flat)) &&
    plan.optimizer !== 'newton'
  )
    faults.push('the default rate blows up');
  return faults;
}

/** Runs a trial's descent, follows the advice on it, and returns the counts' keys and what is untrue. */
export function checkDescent(engine, trial) {
  const problem = engine.problem(trial.options);
  const { loss } = plainly(trial);
  const isRated = !optimizerTraits(trial.plan.optimizer).rateless;
  const rate =
    isRated && trial.factor
      ? trial.factor * problem.descend({ ...trial.plan, steps: 0 }).rate
      : undefined;
  const plan = { ...trial.plan, rate };
  const run = problem.descend(plan);
  const faults = faultsOfRun(problem, trial, plan, run);
  if (plan.optimizer === 'newton' && run.rate !== 1) faults.push('Newton’s rate is cut');
  const { cause, remedy } = finish(problem.jobs.diagnose(plan));
  if ((cause === 'converged') !== (run.outcome === 'converged'))
    faults.push(`${cause}, but ${run.outcome}`);
  if (remedy) {
    const { scaling = trial.options.scaling, ...change } = remedy.change;
    const changed = engine.problem({ ...trial.options, scaling });
    const after = changed.descend({ ...plan, ...change });
    const late = ({ w, b }) =>
      mean(
        [...w.slice(-Math.ceil(w.length / 50))]
          .slice(-200)
          .map((_, i) => loss({ w: w.at(-1 - i), b: b.at(-1 - i) })),
      );
    if (remedy.convergesAt !== undefined) {
      if (after.outcome !== 'converged' || after.loss.length <= remedy.convergesAt)
        faults.push(`the advice on ${cause} does not converge`);
    } else if (after.outcome === 'diverged' || late(after) >= late(run))
      faults.push(`the advice on ${cause} gets no closer`);
    faults.push(
      ...faultsOfRun(changed, trial, { ...plan, ...change }, after).map(
        (fault) => `after the advice, ${fault}`,
      ),
    );
    if (cause === 'low-rate' && !(after.rate > run.rate)) faults.push('a low rate is not raised');
    if (cause === 'high-rate' && !(after.rate < run.rate))
      faults.push('a high rate is not lowered');
    changed.dispose();
  }
  problem.dispose();
  const advice = !remedy ? 'no advice' : remedy.convergesAt === undefined ? 'closer' : 'converges';
  return { faults, tally: cause === 'converged' ? cause : `${cause}: ${advice}` };
}
