// The builder must have words for every name that the library has.
import { resolve } from 'node:path';
import ts from 'typescript';
import { expect, it } from 'vitest';

const fields = ['problem', 'view'].map((kind) =>
  resolve(`demo/products/builder/fields/${kind}-fields.ts`),
);

/** A new row for each of the library's tables. */
const additions = {
  'components/engine/tables.ts': {
    lossTable: 'newLoss: { ...squared, bend: () => 2 }',
    optimizerTable: "newOptimizer: { rule: 'batch', rate: gentle }",
    modelTable: "newModel: { loss: 'mse' }",
  },
  'components/data/presets.ts': { presets: 'newPreset: { x: [1], y: [1] }' },
};

function errorsWith(additions) {
  const { config } = ts.readConfigFile('tsconfig.json', ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, '.');
  const host = ts.createCompilerHost(options);
  host.readFile = (path) => {
    const [, rows = {}] = Object.entries(additions).find(([file]) => path.endsWith(file)) ?? [];
    return Object.entries(rows).reduce(
      (text, [table, row]) => text.replace(`const ${table} = {`, `$&${row},`),
      ts.sys.readFile(path),
    );
  };
  const program = ts.createProgram([...fields, resolve('components/script.ts')], options, host);
  return fields
    .flatMap((file) => program.getSemanticDiagnostics(program.getSourceFile(file)))
    .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, ' '));
}

it('fails to compile for each loss, optimizer, model or preset that it lacks', () => {
  const lacking = errorsWith(additions).map(
    (error) => /Property '(\w+)' is missing/.exec(error)?.[1] ?? error,
  );
  expect(lacking.sort()).toEqual(['newLoss', 'newModel', 'newOptimizer', 'newPreset']);
});
