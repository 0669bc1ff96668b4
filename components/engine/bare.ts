import { fail, oneOf } from './checks.js';
import { cores, loadCore } from './core/load.js';
import type { Compile } from './formula/index.js';
import { finish } from './objective/job.js';
import { loadObjective } from './objective/objective.js';
import { evaluate } from './objective/predictions.js';
import { problemOn } from './problem.js';
import { featureNames, formulaIn, readDefinition } from './objective/definition.js';
import type { Engine, EngineOptions, Job, Problem, ProblemOptions } from './types.js';

let formulas: typeof import('./formula/index.js') | undefined;

export async function loadFormulas(): Promise<void> {
  formulas = await import('./formula/index.js');
}

const compile: Compile = (...input) => {
  if (!formulas) throw fail('not-loaded', { part: 'formulas' });
  return formulas.formulaFor(...input);
};

/** Loads the formula code, if these options need it and it is not there yet. */
export const prepare = (options: ProblemOptions): Promise<void> | undefined =>
  formulas || formulaIn(options) === undefined ? undefined : loadFormulas();

/** An engine that takes a formula only after `prepare`, so that a bundler can set the parser apart. */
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
