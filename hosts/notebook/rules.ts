// What Python needs to refuse a bad argument at once, since the engine only runs later, in the browser.
// Each rule is found by giving the engine and the elements a bad value, so none is written twice.
import { playerSchema } from '../../components/descent-player/schema.js';
import {
  createEngine,
  defaults,
  limits,
  losses,
  modelTraits,
  optimizers,
  penalties,
  type DescentOptions,
  type ProblemOptions,
} from '../../components/engine/index.js';
import { fitLineSchema } from '../../components/fit-line/schema.js';
import { surfaceSchema } from '../../components/loss-surface/schema.js';
import { flag } from '../../components/scene/attribute-types.js';
import { settingError } from '../../components/scene/failure.js';
import { problemSchema } from '../../components/scene/problem-settings.js';
import type { AttributeType, Schema } from '../../components/scene/settings.js';
import { engine as engineText } from '../../components/text/en/engine.js';
import { formula as formulaText } from '../../components/text/en/formula.js';
import { settingsText } from '../../components/text/en/settings.js';
import type { DescentError } from '../../components/text/error.js';

/** The line owns the problem. */
const schemas: Record<string, Schema> = {
  figure: { quiet: flag },
  line: { ...problemSchema, ...fitLineSchema },
  surface: surfaceSchema,
  player: playerSchema,
};

/** Python gives the points, the start and the path itself, and the widget links the elements. */
const notOptions =
  `data src credentials pointsFrom preset generate generateRange count noise testData landscape
  xColumn xColumns yColumn decimal dateOrder year missing encoding firstRow keepRows
  w b parameters start path sync`.split(/\s+/);

const engine = await createEngine();
const nonsense = '?';
const someFormula = 'w*x+b';

function refusal(attempt: () => unknown): DescentError | undefined {
  try {
    attempt();
  } catch (thrown) {
    return thrown as DescentError;
  }
}

const engineRefusal = (options: object) =>
  refusal(() =>
    engine
      .problem({ x: [1, 2, 3], y: [0, 1, 0], ...options } as ProblemOptions)
      .descend({ steps: 1, ...options } as DescentOptions),
  );

const elementRefusal = (type: AttributeType<unknown>, value: string) =>
  refusal(() =>
    type.parse(value, (code, values) => {
      throw settingError(code, values);
    }),
  );

/** The element's bounds and choices, in the engine's words where it has any. */
function ruleFor(property: string, type: AttributeType<unknown>) {
  const own = elementRefusal(type, nonsense);
  if (!own) return null;
  const engines = engineRefusal({ model: 'polynomial', [property]: nonsense });
  return {
    code: engines?.values?.name === property ? engines.code : own.code,
    values: own.values,
    isList: Array.isArray(type.fallback),
  };
}

const snakeCase = (name: string) => name.replace(/[A-Z]/g, (it) => `_${it.toLowerCase()}`);

const options = Object.entries(schemas).flatMap(([element, schema]) =>
  Object.entries(schema)
    .filter(([property]) => !notOptions.includes(property))
    .map(([property, type]) => ({
      element,
      property,
      name: snakeCase(property),
      default: type.fallback ?? null,
      rule: ruleFor(property, type),
    })),
);

const allowedBy = ({ values }: Pick<DescentError, 'values'>) => `${values.allowed}`.split(', ');

const modelNames = allowedBy(elementRefusal(problemSchema.model, 'unknown')!);

/** Every pair of choices that the engine refuses together, as it writes them. */
function conflicts(): string[][] {
  const choices = options.flatMap(({ property, rule }) =>
    rule?.code === 'option-unknown' ? allowedBy(rule).map((value) => ({ [property]: value })) : [],
  );
  choices.push(...[...modelNames, someFormula].map((model) => ({ model })));
  const pairs = choices
    .flatMap((one) => choices.map((other) => engineRefusal({ ...one, ...other })))
    .filter((error) => error?.code === 'options-conflict')
    .map((error) => `${error!.values.first} ${error!.values.second}`);
  return [...new Set(pairs)].map((pair) => pair.split(' '));
}

/** What a formula may name besides x, w and b; and for a function, its error when it is not called. */
const formulaWords = allowedBy(engineRefusal({ model: 'unknown*w' })!)
  .filter((name) => !['x', 'w', 'b'].includes(name))
  .map((name) => [name, engineRefusal({ model: `w*${name}` })?.code]);

/** The choices of `chooser` under which a run depends on `property`, which is tried at two values. */
function choicesThatUse(
  property: string,
  values: unknown[],
  chooser: string,
  choices: readonly string[],
) {
  const lossesOf = (options: object) => {
    const problem = engine.problem({ x: [1, 2, 3, 5], y: [0, 1, 0, 1], ...options });
    const { loss } = problem.descend({ steps: 3, rate: 0.01, ...options });
    return (problem.dispose(), loss.join());
  };
  const uses = (choice: string) =>
    !engineRefusal({ [chooser]: choice }) &&
    new Set(values.map((value) => lossesOf({ [chooser]: choice, [property]: value }))).size > 1;
  return [property, { [chooser]: choices.filter(uses) }];
}

/** For each of the engine's options that not every run uses, the choices under which it does. */
const needs = Object.fromEntries([
  choicesThatUse('degree', [1, 2], 'model', modelNames),
  choicesThatUse('lambda', [1, 2], 'penalty', penalties),
  choicesThatUse('huberDelta', [0.1, 0.2], 'loss', losses),
  choicesThatUse('rate', [0.01, 0.02], 'optimizer', optimizers),
  choicesThatUse('schedule', ['1', '0.5'], 'optimizer', optimizers),
  choicesThatUse('momentum', [0.1, 0.2], 'optimizer', optimizers),
  choicesThatUse('batchSize', [1, 2], 'optimizer', optimizers),
  choicesThatUse('seed', [1, 2, 3], 'optimizer', optimizers),
]);

export const rules = {
  options,
  needs,
  conflicts: conflicts(),
  models: Object.fromEntries(modelNames.map((name) => [name, modelTraits(name)])),
  someFormula,
  constants: formulaWords.filter(([, misuse]) => !misuse).map(([name]) => name),
  functions: Object.fromEntries(formulaWords.filter(([, misuse]) => misuse)),
  defaults,
  limits,
  text: { ...engineText, ...formulaText, ...settingsText },
};
