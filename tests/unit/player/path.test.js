import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { compare } from '../../../components/descent-player/path/compare.ts';
import { createEngine, lossTraits, modelTraits } from '../../../components/engine/index.ts';
import { pathType, play, startOfPath } from '../../../components/scene/path.ts';
import { DescentError } from '../../../components/text/error.ts';
import { settingError } from '../../../components/scene/failure.ts';
import { finish, houses } from '../engine/support.js';

const engine = await createEngine();
const seeded = (numRuns) => ({
  seed: 16,

  numRuns,
});

const read = (raw) =>
  pathType.parse(raw, (code) => {
    throw settingError(code);
  });

/** Plays a path, and compares it with the engine's run. */
function check(raw, given = {}, options = houses) {
  const problem = engine.problem(options);
  try {
    const path = read(raw);
    const start = startOfPath(path, problem.parameters, {});
    const descent = { optimizer: 'batch', batchSize: 1, ...given, start };
    const run = finish(play(problem, path, {}, descent, () => {}));
    const model = modelTraits(options.model);
    const loss = lossTraits(options.loss ?? model.loss);
    const found = finish(
      compare({ engine, problem, options, held: [], model, loss }, descent, run),
    );
    const nameOf = ({ name, parameters, isPartial }) =>
      isPartial || name === 'swapped' ? `${name}:${parameters}` : name;
    const names = found.explanations?.map((all) => all.map(nameOf).join('+'));
    return { ...found, names, run };
  } finally {
    problem.dispose();
  }
}

it('tells a run that takes one side’s slope on a corner from a mistake', () => {
  const [x, y] = [
    [1, 2, 3, 4],
    [0, 0, 1, 3],
  ];
  const verdictOf = (path) => check(path, { rate: 0.01 }, { x, y, model: 'relu(w*x+b)' }).verdict;
  const runWith = (slopeAtZero) => {
    const rows = [[0, 0]];
    while (rows.length < 9) {
      const [w, b] = rows.at(-1);
      const pulls = x.map((at, i) => {
        const score = w * at + b;
        return ((Math.max(score, 0) - y[i]) * (score ? +(score > 0) : slopeAtZero)) / 200;
      });
      const sum = (of) => pulls.reduce((all, pull, i) => all + pull * of(i), 0);
      rows.push([w - sum((i) => x[i]), b - sum(() => 1)]);
    }
    return rows;
  };
  expect([0, 0.5, 1].map(runWith).map(verdictOf)).toEqual([
    'still-corner',
    'agrees',
    'agrees-corner',
  ]);
  expect(verdictOf('1,1 1,1 1,1')).toBe('still');
  expect(verdictOf('-1,-1 -1,-1 -1,-1')).toBe('agrees');
});

it('names the first wrong step, though the one before has few digits', () => {
  const options = { x: [1, 2, 3, 4], y: [2, 5, 4, 9.5], penalty: 'l2', lambda: 0.5 };
  const rows = [[0, 0]];
  while (rows.length < 8) {
    const [w, b] = rows.at(-1);
    rows.push([w - 0.02 * (7.5 * w + 2.5 * b - 15.5), b - 0.02 * (2.5 * w + b - 5.125)]);
  }
  const { step, difference } = check(rows, { rate: 0.01 }, options);
  expect([step, difference.parameter]).toEqual([2, 'w']);
  expect(difference.given - difference.expected).toBeCloseTo(0.0031, 12);
});

/** Descent on a linear model as a student writes it, with a `bug` or none. It shares no code with the engine. */
function student({ x, y, lambda = 0, loss = 'mse' }, { start, rate, steps, bug = '', ...more }) {
  const { optimizer = 'batch', keep = (value) => value } = more;
  const columns = [...(Array.isArray(x[0]) ? x : [x]), y.map(() => 1)];
  const names = columns.map((_, j) => (columns[j + 1] ? `w${columns[2] ? j + 1 : ''}` : 'b'));
  const bugs = Object.fromEntries(bug.split('+').map((one) => one.split(':')));
  // As in "sum:w1,w2", a bug may be in some parameters alone.
  const isIn = (name, j) => name in bugs && (bugs[name]?.split(',').includes(names[j]) ?? true);
  const swapped = bugs.swapped?.split(',').map((name) => names.indexOf(name));
  const slope = (p, j) => {
    const has = (name) => isIn(name, j);
    let sum = 0;
    y.forEach((actual, i) => {
      const error = columns.reduce((all, column, k) => all + p[k] * column[i], 0) - actual;
      const outer = loss === 'mae' ? Math.sign(error) : has('missing-two') ? error : 2 * error;
      sum += outer * (has('missing-x') ? 1 : columns[j][i]);
    });
    const isPenalized = j < p.length - 1 ? !has('no-penalty') : has('penalized-intercept');
    return sum / (has('sum') ? 1 : y.length) + (isPenalized ? 2 * lambda * p[j] : 0);
  };
  const rows = [start];
  const [v, s] = [0, 0].map(() => start.map(() => 0));
  for (let t = 1; t <= steps; t++) {
    const [from, p] = [rows.at(-1), [...rows.at(-1)]];
    p.forEach((_, j) => {
      const has = (name) => isIn(name, j);
      const own = has('swapped') ? swapped.find((other) => other !== j) : j;
      let g = slope(has('sequential') ? p : from, own);
      if (has('accumulated')) g = v[j] += g;
      if (optimizer === 'momentum') g = v[j] = 0.9 * v[j] + g;
      if (optimizer === 'rmsprop') g /= Math.sqrt((s[j] = 0.99 * s[j] + 0.01 * g * g)) + 1e-8;
      if (optimizer === 'adam') {
        [v[j], s[j]] = [0.9 * v[j] + 0.1 * g, 0.999 * s[j] + 0.001 * g * g];
        g = v[j] / (1 - 0.9 ** t) / (Math.sqrt(s[j] / (1 - 0.999 ** t)) + 1e-8);
      }
      p[j] = keep(p[j] + (has('sign') ? rate : -rate) * g);
    });
    rows.push(p);
  }
  return rows;
}

const plain = { x: [1, 2, 3, 4], y: [1.5, 3.5, 3.5, 5.5] };
const onHouses = (bug, more) =>
  student(plain, { start: [0, 0], rate: 0.05, steps: 20, bug, ...more });
const printed = (rows, write) => rows.map((row) => row.map(write).join()).join(' ');

describe('reading a path', () => {
  const columns = [Float64Array.of(0, 0.6), Float64Array.of(0, -0.05)];

  it('takes rows, as text from several languages or as lists', () => {
    const forms = [
      '0,0 0.6,-0.05',
      '0, 0\n0.6, −0.05\n',
      '0 0\n0.6 -5e-2',
      '[(0, 0), (0.6, -0.05)]',
      '[[ 0.    0.  ]\n [ 0.6  -0.05]]',
      [[0, 0], Float64Array.of(0.6, -0.05)],
    ];
    for (const raw of forms) expect(read(raw)).toEqual({ columns });
  });

  it('takes names, and leaves out the step and the loss', () => {
    const forms = [
      { w: [0, 0.6], b: [0, -0.05] },
      { parameters: { w: columns[0], b: columns[1] }, rate: 1 },
      [
        { step: 0, w: 0, b: 0 },
        { step: 1, w: 0.6, b: -0.05 },
      ],
      '"step","w","b","loss"\r\n0,0,0,14\r\n1,0.6,-0.05,5\r\n',
      '{"w": [0, 0.6], "b": [0, -0.05]}',
    ];
    for (const raw of forms) expect(read(raw)).toEqual({ columns, names: ['w', 'b'] });
  });

  it('refuses what is uneven, empty or not numbers', () => {
    for (const raw of ['0,0 1', '0,0 1,x', 'nan,0 1,1', 'w,b', [], {}, { w: [0, 1], b: [0] }, 5])
      expect(() => read(raw)).toThrow(expect.objectContaining({ code: 'bad-path' }));
  });

  it('refuses more steps than the limit, and columns that do not suit the model', () => {
    expect(() => read({ w: new Float64Array(1_000_002) })).toThrow(/1,000,000 steps/);
    expect(() => startOfPath(read('0,0,0'), ['w', 'b'], {})).toThrow(/each of w, b, but gives 3/);
    expect(() => startOfPath(read({ k: [1] }), ['w', 'b'], {})).toThrow(/names “k”/);
    expect(startOfPath(read('1 2 3'), ['w', 'b'], { b: 4 })).toEqual({ w: 1, b: 4 });
  });

  it('gives even columns or a clear error for anything', () => {
    const text = fc.string({ unit: fc.constantFrom(...'01.,-e ;\n[](){}"w', 'nan', 'inf') });
    const isSound = (raw) => {
      try {
        const { columns } = read(raw);
        return columns.every((one) => one.length === columns[0].length && Number.isFinite(one[0]));
      } catch (thrown) {
        return thrown instanceof DescentError;
      }
    };
    fc.assert(fc.property(fc.oneof(text, fc.jsonValue()), isSound), seeded(2000));
  });
});

describe('comparing a path with the engine’s run', () => {
  it.each([
    ['sum', ['sum', 'rate']],
    ['missing-two', ['missing-two', 'rate']],
    ['sign', ['sign']],
    ['sequential', ['sequential']],
    ['missing-x', ['missing-x']],
    ['sum:b', ['sum:b']],
    ['sum:w', ['sum:w']],
    ['missing-two:b', ['missing-two:b']],
    ['sign:b', ['sign:b']],
    ['swapped:w,b', ['swapped:w,b']],
    ['sum+missing-two', ['sum+missing-two', 'rate']],
    ['missing-two+sequential', ['missing-two+sequential', 'sequential+rate']],
  ])('names %s', (bug, names) => {
    for (const write of [String, (value) => value.toFixed(3)])
      expect(check(printed(onHouses(bug), write), { rate: 0.05 })).toMatchObject({
        step: 1,
        names,
      });
  });

  it('gives both values where they part, and the rate that would do the same', () => {
    const { difference, explanations } = check('0,0 4.1,1.4', { rate: 0.05 });
    expect(difference).toEqual({ parameter: 'w', given: 4.1, expected: expect.closeTo(1.025, 12) });
    expect(explanations.at(-1)).toEqual([{ name: 'rate', value: 0.2 }]);
  });

  it('names what shows only later, or only in how the run was recorded', () => {
    const names = (rows, options) => check(rows, { rate: 0.05 }, options).names;
    expect(check(onHouses('accumulated'), { rate: 0.05 })).toMatchObject({
      step: 2,
      names: ['accumulated'],
    });
    expect(names(onHouses('').map(([w, b]) => [b, w]))).toEqual(['order']);
    expect(names(onHouses('', { steps: 100 }).filter((_, step) => step % 10 === 0))).toEqual([
      'stride',
    ]);
    expect(names(onHouses('', { rate: 0.03 }))).toEqual(['rate']);
    expect(check('1,0 1,0 1,0', { rate: 0.05 }).verdict).toBe('still');
    const ridge = { ...plain, penalty: 'l2', lambda: 0.5 };
    for (const bug of ['no-penalty', 'penalized-intercept', 'sum'])
      expect(names(student(ridge, { start: [0, 0], rate: 0.05, steps: 20, bug }), ridge)).toEqual([
        bug,
      ]);
    const scaling = { ...plain, scaling: 'center' };
    const centred = student(
      { ...plain, x: [-1.5, -0.5, 0.5, 1.5] },
      { start: [0, 0], rate: 0.05, steps: 9 },
    );
    expect(names(centred, scaling)).toEqual(['scaled']);
    expect(names(onHouses(''), scaling)).toEqual(['unscaled']);
    expect(
      check(
        centred.map(([w, b]) => [w, b - 2.5 * w]),
        { rate: 0.05 },
        scaling,
      ).verdict,
    ).toBe('agrees');
    const schedule = { rate: 0.05, schedule: '1/(1+t)' };
    expect(check(onHouses(''), schedule)).toMatchObject({ step: 2, names: ['no-schedule'] });
  });

  it('names a descent on standardized x, where the figure has no scaling', () => {
    const { x, y } = houses;
    for (const deviation of [Math.sqrt(5 / 4), Math.sqrt(5 / 3)]) {
      const z = x.map((value) => (value - 2.5) / deviation);
      const rows = [[0, 0]];
      for (let step = 0; step < 9; step++) {
        const [w, b] = rows.at(-1);
        const mean = (of) => z.reduce((sum, at, i) => sum + (w * at + b - y[i]) * of(at), 0) / 4;
        rows.push([w - 0.2 * mean((at) => at), b - 0.2 * mean(() => 1)]);
      }
      const inDataUnits = rows.map(([w, b]) => [w / deviation, b - (2.5 * w) / deviation]);
      const held = engine.bytesInUse;
      for (const path of [rows, inDataUnits]) {
        expect(check(path, { rate: 0.1 }).names).toEqual(['standardized']);
        expect(check(path).names).toEqual(['standardized']);
      }
      expect(engine.bytesInUse).toBe(held);
    }
  });

  describe.each([2, 3, 12])('on %i features', (features) => {
    const column = (j) => Array.from({ length: 50 }, (_, i) => Math.sin((i + 1) * (j + 1.3) ** 2));
    const x = Array.from({ length: features }, (_, j) => column(j));
    const y = column(99).map((e, i) => x.reduce((sum, at, j) => sum + (j + 1) * at[i], 3 + e));
    const start = Array(features + 1).fill(0);
    const weights = x.map((_, j) => `w${j + 1}`);
    const bugs = ['sum:b', 'sum:w2', `sum:${weights}`, 'sign:w1', `swapped:w1,w${features}`];

    it.each([0, 0.3])('names a mistake in some parameters alone, at λ = %d', (lambda) => {
      const options = { x, y, penalty: 'l2', lambda };
      for (const bug of bugs) {
        const rows = student(options, { start, rate: 0.004, steps: 12, bug });
        expect(check(rows, { rate: 0.004 }, options).names).toEqual([bug]);
        expect(check(rows, {}, options).names).toEqual([bug]);
      }
    });
  });

  it('blames no sum for another factor in one parameter', () => {
    const rows = [[0, 0]];
    for (let step = 0; step < 10; step++) {
      const [from, to] = student(plain, { start: rows.at(-1), rate: 0.05, steps: 1 });
      rows.push([to[0], from[1] + 3 * (to[1] - from[1])]);
    }
    expect(check(rows, { rate: 0.05 })).toMatchObject({ step: 1, names: [] });
  });

  it.each([
    ['a line', plain, { rate: 0.1 }],
    ['an exact fit', { ...plain, y: [3, 5, 7, 9] }, { rate: 0.1 }],
    ['tiny units', { ...plain, y: plain.y.map((y) => y * 1e-9) }, { rate: 0.1 }],
    ['far x', { ...plain, x: plain.x.map((x) => x + 1e4), scaling: 'center' }, { rate: 0.02 }],
    ['a flat bottom', { x: [2, 2, 2], y: [3, 4, 5] }, { rate: 0.005 }],
    ['a formula', { ...plain, model: 'w*x+b' }, { rate: 0.1 }],
    ['a local minimum', { landscape: 'two-valleys' }, { rate: 0.05, w: 1.5 }],
  ])('says that a run on %s arrives just when the engine’s does', (_, options, descent) => {
    const problem = engine.problem(options);
    const arrival = problem.descend(descent).loss.length - 1;
    for (const steps of [arrival >> 1, Math.round(0.8 * arrival), arrival - 1, arrival]) {
      const run = problem.descend({ ...descent, steps });
      const arrives = steps === arrival && !run.reason;
      const found = check(run, { rate: descent.rate }, options);
      expect([found.run.outcome, found.arrives]).toEqual([run.outcome, arrives]);
      const rounded = Array.from(run.w, (w, at) => [w, run.b[at]].map((it) => +it.toPrecision(5)));
      if (!options.scaling)
        expect(check(rounded, { rate: descent.rate }, options).arrives).toBe(arrives);
    }
    problem.dispose();
  });

  it('finds a slip in one step, and blames no mistake for it', () => {
    const rows = onHouses('');
    rows[7][1] += 0.01;
    expect(check(rows, { rate: 0.05 })).toMatchObject({ step: 7, names: [] });
  });

  it('finds a mistake whose steps are each too short for the digits', () => {
    const rows = onHouses('missing-two', { rate: 0.0002, steps: 300 });
    const { names } = check(
      printed(rows, (value) => value.toFixed(2)),
      { rate: 0.0002 },
    );
    expect(names).toContain('missing-two');
  });

  it('finds the rate where none is given', () => {
    expect(check(onHouses('', { steps: 500 }))).toMatchObject({ verdict: 'agrees', rate: 0.05 });
    expect(check(onHouses('sign')).names).toEqual(['sign']);
  });

  it('plays a run that blows up, and tells overflow from a NaN that comes from nowhere', () => {
    const { verdict, run } = check(onHouses('', { rate: 1, steps: 400 }), { rate: 1 });
    expect([verdict, run.outcome, run.loss.every(Number.isFinite)]).toEqual([
      'agrees',
      'diverged',
      true,
    ]);
    expect(check('0,0 1.025,0.35 nan,nan', { rate: 0.05 })).toMatchObject({
      verdict: 'parts',
      step: 2,
    });
  });

  it('does not vouch for a run whose digits tell nothing', () => {
    expect(check('0,0 1,0 1,1', { rate: 0.05 }).verdict).toBe('coarse');
    expect(check('0,0 1.025,0.35', { rate: 0.05 }).verdict).toBe('agrees');
  });

  it('does not judge the order in which a run takes its points', () => {
    expect(check('0,0 2.2,0.55', { optimizer: 'sgd', rate: 0.05, seed: 2 }).verdict).not.toBe(
      'parts',
    );
  });

  it.each(['sequential', 'nesterov', 'adagrad', 'line-search', 'newton'])(
    'follows %s on a logistic model, from a start that was rounded',
    (optimizer) => {
      const options = { x: [1, 2, 3, 4, 5], y: [0, 1, 0, 1, 1], model: 'logistic' };
      const descent = { optimizer, rate: optimizer === 'newton' ? undefined : 0.3 };
      const problem = engine.problem(options);
      const { w, b } = problem.descend({ ...descent, w: 0.123456, b: -0.314159, steps: 30 });
      problem.dispose();
      const rows = Array.from(w, (value, step) => [value, b[step]]);
      expect(
        check(
          printed(rows, (value) => value.toFixed(3)),
          descent,
          options,
        ).verdict,
      ).toBe('agrees');
      rows[1][0] += 0.3;
      expect(check(rows, descent, options).step).toBe(1);
    },
  );

  const number = (min, max) =>
    fc.integer({ min: min * 1e6, max: max * 1e6 }).map((n) => n / 1000003);
  const runs = fc
    .record({ count: fc.integer({ min: 3, max: 12 }), features: fc.integer({ min: 1, max: 3 }) })
    .chain(({ count, features }) => {
      const list = (of, length) => fc.array(of, { minLength: length, maxLength: length });
      return fc.record({
        x: list(list(number(-2, 5), count), features),
        y: list(number(-5, 9), count),
        start: list(fc.oneof(fc.constant(0), number(-2, 2)), features + 1),
        unit: fc.constantFrom(1, 1, 1e-6, 1e5),
        lambda: fc.constantFrom(0, 0, 0.3),
        rate: fc.constantFrom(0.0003, 0.004, 0.01, 0.0237, 0.2),
        steps: fc.constantFrom(1, 3, 12, 60, 250),
        digits: fc.integer({ min: 2, max: 7 }),
        format: fc.constantFrom('decimals', 'digits', 'cut', 'carried', 'single'),
      });
    });

  /** The problem, and the rows that a student hands in. */
  function handedIn({ x, y, start, unit, lambda, digits, format, ...run }, more) {
    const options = {
      x,
      y: y.map((value) => value * unit),
      lambda,
      penalty: 'l2',
      loss: more.loss,
    };
    const decimals = digits + Math.max(-Math.round(Math.log10(unit)), 0);
    const round = (value) => +value.toFixed(decimals);
    const write = {
      decimals: round,
      carried: round,
      digits: (value) => +value.toPrecision(digits),
      cut: (value) => round(Math.trunc(value * 10 ** decimals) / 10 ** decimals),
      single: Math.fround,
    }[format];
    const keep = format === 'carried' || format === 'single' ? write : undefined;
    const from = start.map((value) => (keep ?? Number)(value * unit));
    const rows = student(options, { ...run, start: from, keep, ...more });
    return [rows.map((row) => row.map(write)), options];
  }

  it('never accuses a correct run, however it was rounded', () => {
    const optimizers = fc.constantFrom('batch', 'batch', 'momentum', 'adam', 'rmsprop');
    const losses = fc.constantFrom('mse', 'mse', 'mae');
    const property = fc.property(
      runs,
      optimizers,
      losses,
      fc.boolean(),
      (run, optimizer, loss, isTold) => {
        const [rows, options] = handedIn(run, { optimizer, loss });
        const found = check(rows, { optimizer, rate: isTold ? run.rate : undefined }, options);
        expect(found.verdict).not.toBe('parts');
      },
    );
    fc.assert(property, seeded(200));
  });

  it('names the mistake that was made, or one as simple that gives the same steps', () => {
    const bugs = fc.constantFrom(
      'sum',
      'missing-two',
      'sign',
      'sequential',
      'missing-x',
      'accumulated',
      'sum:b',
      'missing-two:b',
      'sign:b',
    );
    let caught = 0;
    const property = fc.property(runs, bugs, (run, bug) => {
      const [rows, options] = handedIn(run, { bug });
      const { verdict, names, step, run: played } = check(rows, { rate: run.rate }, options);
      if (verdict !== 'parts' || step === played.loss.length) return;
      caught++;
      expect(names).toContain(bug);
    });
    const settings = seeded(150);
    fc.assert(property, settings);
    expect(caught).toBeGreaterThan(0.6 * settings.numRuns);
  });
});

describe('a run on standardized features', () => {
  const x = [
    [1200, 950, 1500, 2100, 1750, 800],
    [3, 2, 3, 5, 3, 1],
  ];
  const y = [240.3, 205.5, 310.1, 399.7, 330.2, 151.9];
  const sum = (values) => values.reduce((a, b) => a + b);
  const means = x.map((column) => sum(column) / y.length);

  function runOf({ lost = 0, isScaled, freezesB, isBFirst }) {
    const spreads = x.map((column, j) =>
      Math.sqrt(sum(column.map((value) => (value - means[j]) ** 2)) / (y.length - lost)),
    );
    const z = x.map((column, j) => column.map((value) => (value - means[j]) / spreads[j]));
    return student({ x: z, y }, { start: [0, 0, 0], rate: 0.1, steps: 15 }).map((row) => {
      const weights = row.slice(0, 2).map((w, j) => (isScaled ? w : w / spreads[j]));
      // The columns are centred, so the intercept has no say in the weights' steps.
      const b = (freezesB ? 0 : row[2]) - (isScaled ? 0 : sum(weights.map((w, j) => w * means[j])));
      return (isBFirst ? [b, ...weights] : [...weights, b]).map((value) => +value.toPrecision(8));
    });
  }

  it.each([
    [{}, undefined],
    [{ freezesB: true }, ['frozen']],
    [{ isScaled: true, isBFirst: true }, ['order+scaled']],
    [{ lost: 1 }, ['sample-deviation']],
    [{ lost: 1, isScaled: true }, ['sample-deviation+scaled']],
    [{ lost: 1, isScaled: true, isBFirst: true }, ['sample-deviation+order+scaled']],
  ])('%j is explained as %j', (how, names) => {
    const found = check(runOf(how), { rate: 0.1 }, { x, y, scaling: 'standardize' });
    expect([found.verdict, found.names]).toEqual([names ? 'parts' : 'agrees', names]);
  });

  it.each(['theta0,theta1,theta2', 'β₀,β₁,β₂', 'b,w₁,w₂'])('may be headed %s', (header) => {
    const start = startOfPath(read(`${header}\n7,8,9`), ['w1', 'w2', 'b'], {});
    expect(start).toEqual({ w1: 8, w2: 9, b: 7 });
  });
});
