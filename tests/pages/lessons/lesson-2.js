// What each figure of lesson 2 must show, by its id.
import { expect } from 'vitest';
import { mean, movesOf, near, reversals } from './sums.js';

export default {
  async 'cost-curve'(it) {
    await it.shows('J = 0.58333');
    await it.setLine(0);
    await it.shows('J = 2.3333');
    await it.says('a slope of 0 costs 2.3333');
    await it.setLine(1);
    await it.shows('J = 0 ');
  },
  async tangent(it) {
    await it.shows('θ₁ ← θ₁ − α·∂J/∂θ₁ = 1 − 0.05 × (−2.75) = 1.1375');
    await it.says('slope is −2.75, so a step goes to 1.1375');
    await it.type('w', 2);
    await it.says('slope is 4.75, so a step goes to 1.7625');
  },
  async 'shrinking-steps'(it) {
    await it.shows('It will converge in', 'a step changes nothing');
    const moves = movesOf((await it.state(1)).run.w).map(Math.abs);
    expect(moves.length).toBeGreaterThan(5);
    expect(movesOf(moves).every((change) => change < 0)).toBe(true);
  },
  async simultaneous(it) {
    await it.shows('1 0.35 1.025', '2 0.40875 1.19375', '1 0.35 0.9375');
    await it.says('θ₁ is 1.025 with simultaneous updates and 0.9375');
  },
  async 'three-rates'(it) {
    const outcomes = [];
    for (const nth of [1, 2, 3]) outcomes.push((await it.state(nth)).run.outcome);
    expect(outcomes.map((outcome) => outcome === 'converged')).toEqual([false, true, false]);
    await it.toEnd();
    await it.shows('Not there by step 600', 'Converged', 'above 0.239512');
    // Play, two steps, the scrubber, three rates and two remedies. A header's tools wait for the pointer.
    const controls = it.root.locator(':is(button, input, select):not(.tools *):visible');
    expect(await controls.count()).toBeLessThan(10);
    await it.says('zigzag above a rate of 0.1198', 'above 0.2395 the jumps grow');
    const runAt = async (rate) => {
      await it.set({ rate, steps: 12 }, 2);
      return (await it.state(2)).run;
    };
    // The bowl's steep direction lies nearly along w.
    expect(reversals((await runAt(0.119)).w)).toBe(0);
    expect(reversals((await runAt(0.16)).w)).toBeGreaterThan(1);
    const jumps = movesOf((await runAt(0.2401)).w).map(Math.abs);
    expect(jumps.at(-1)).toBeGreaterThan(jumps.at(-3));
    // By itself, a player has a slider that marks both limits.
    await it.root
      .locator('[sync], figcaption')
      .evaluateAll((all) => all.forEach((part) => part.remove()));
    await it.shows('zigzags 0.12 diverges 0.24');
  },
  async 'town-bowl'(it) {
    await it.shows('θ₀ = 900', 'θ₁ = −0.1', 'best');
    await it.says('47 houses', 'times as far');
    const { x } = (await it.state()).points;
    expect(x).toHaveLength(47);
    expect(
      await it.root
        .page()
        .locator('[for=town][of="mean.x"]')
        .evaluate(({ value }) => value),
    ).toBeCloseTo(mean(x), 6);
  },
  async 'town-descent'(it) {
    await it.shows('h(x) = 900 − 0.1x', 'crawl along a long, narrow valley');
    await it.says('away from its best value', 'the intercept has hardly moved', 'cost less');
    const { run, best } = await it.state(2);
    expect(best.w).toBeGreaterThan(0);
    expect(run.w[10]).toBeLessThan(run.w[0]);
    expect(run.w[10]).toBeCloseTo(run.w.at(-1), 2);
    expect(run.b.at(-1) / run.b[0]).toBeCloseTo(1, 2);
    await it.root.getByRole('button', { name: 'Standardize x' }).click();
    await it.toEnd();
    const { w, b } = await it.best();
    expect(+(await it.seen()).match(/gives h = ([\d.]+\d)/)[1]).toBeCloseTo(w * 1250 + b, 0);
    expect({ w, b }).toEqual(near({ w: best.w, b: best.b }));
  },
  async stochastic(it) {
    await it.shows('stochastic', 'batch', 'only some points');
    expect(await it.root.locator('fit-line .batch').getAttribute('d')).toMatch(/^M[^M]+$/);
  },
  async 'two-valleys'(it) {
    await it.toEnd();
    const ends = [...(await it.seen()).matchAll(/[AB] θ₀ = (\S+) θ₁ = (\S+)/g)];
    const values = ends.flatMap((match) => match.slice(1).map((text) => +text.replace('−', '-')));
    expect(values).toEqual(
      [0.48007, 0.96015, -0.51779, -1.03558].map((value) => expect.closeTo(value, 3)),
    );
    await it.says('need not be the lowest, or even the nearest');
    const [a, b] = [(await it.state(1)).run, (await it.state(2)).run];
    const fromB = (run) => Math.hypot(run.w.at(-1) - b.w[0], run.b.at(-1) - b.b[0]);
    expect(a.loss.at(-1)).toBeGreaterThan(b.loss.at(-1));
    expect(fromB(b)).toBeGreaterThan(fromB(a));
  },
  async race(it) {
    await it.toEnd();
    await it.shows('batch', 'momentum', 'Adam');
    expect(+(await it.seen()).match(/Newton w = (\S+)/)[1]).toBeCloseTo(1, 3);
  },
  async 'step-by-hand'(it) {
    expect([await it.answer(0, '1.025'), await it.answer(0, '0.5125')]).toEqual([false, true]);
  },
  async 'find-a-rate'(it) {
    expect([await it.answer(0, '0.3'), await it.answer(0, '0.2')]).toEqual([false, true]);
  },
};
