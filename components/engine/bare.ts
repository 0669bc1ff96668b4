import { oneOf } from './checks.js';
import { cores, loadCore } from './core/load.js';
import type { Compile } from './formula/index.js';
import { finish } from './objective/job.js';
import { loadObjective } from './objective/load.js';
import { evaluate } from './objective/predictions.js';
import { fetchCode, need } from './on-demand.js';
import { loadAnalysis, problemOn } from './problem.js';
import { loadSearches } from './search/load.js';
import { columnsOf, featureNames, formulaIn, readDefinition } from './objective/definition.js';
import { loadInterpolation } from './sweep/sweep.js';
import type { Engine, EngineOptions, Job, Problem, ProblemOptions } from './types.js';

const loadFormulas = () => import('./formula/index.js');

const compile: Compile = (...input) => need(loadFormulas).formulaFor(...input);

export const loadEverything = () =>
  fetchCode(loadFormulas, loadSearches, loadInterpolation, loadAnalysis);

/** Fetches the code that these options need, unless it is there. A plain line needs none. */
export function prepare(options: ProblemOptions): Promise<unknown> | undefined {
  if (formulaIn(options) !== undefined) return loadEverything();
  const { model = 'line', penalty, x } = options;
  if (model !== 'line' || penalty || columnsOf(x).length > 1) return fetchCode(loadSearches);
}

/** An engine that takes more than a plain line only after `prepare`, so that a page can do without that code. */
export async function loadBareEngine({ backend }: EngineOptions = {}): Promise<Engine> {
  const core = await loadCore(
    backend === undefined ? backend : oneOf('backend', backend, ['simd', 'wasm', 'js'] as const),
  );
  function* build(options: ProblemOptions = {}): Job<Problem> {
    const definition = readDefinition(options);
    const { formula: text, names } = definition;
    const formula = text === undefined ? text : compile(text, names, featureNames(definition));
    return problemOn(yield* loadObjective(core, definition, formula, options), compile);
  }
  const engine: Engine = {
    backend: core.backend,
    get bytesInUse() {
      return core.heap.bytesInUse;
    },
    problem: (options) => finish(build(options)),
    jobs: { problem: build },
    evaluate: (formula, columns) =>
      evaluate(core, compile(formula, [], Object.keys(columns)), Object.values(columns)),
  };
  cores.set(engine, core);
  return engine;
}
