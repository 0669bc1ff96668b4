import jsep from 'jsep';
import { demand } from '../checks.js';
import { checked } from './check.js';
import { algebra, type Term } from './graph.js';

/** jsep's tables are global, and the page may use jsep too, so `^` is swapped for its own `**`. */
const treeOf = (formula: string) =>
  jsep(formula.replaceAll('^', '**').replaceAll('(', '(0+')) as jsep.CoreExpression;

/** jsep reads these as values of its own. */
const keywords = ['true', 'false', 'null', 'this'];

export function parse(
  formula: string,
  parameters: readonly string[],
  features: readonly string[],
): Term {
  const { number, negate, values, operators, functions } = algebra(parameters, features);
  const names = [...features, ...parameters];
  const taken = ['x', 'pi', 'e', 'ln', ...keywords, ...Object.keys(functions)];
  parameters.forEach((name, place) => {
    const isNew = names.indexOf(name) === features.length + place && !taken.includes(name);
    demand(isNew && /^[a-z]\w*$/i.test(name), 'parameter-name', 'parameters', name);
  });

  function read(expression: jsep.Expression): Term {
    const node = expression as jsep.CoreExpression;
    if (node.type === 'Literal') return number(node.value as number);
    if (node.type === 'Identifier') return values[node.name];
    if (node.type === 'UnaryExpression')
      return node.operator === '-' ? negate(read(node.argument)) : read(node.argument);
    if (node.type === 'CallExpression')
      return functions[node.callee.name as string](...node.arguments.map(read));
    const { operator, left, right } = node as jsep.BinaryExpression;
    // jsep binds a sign tighter than a power, but −w² is −(w²). A sign in brackets has 0+ before it.
    if (operator === '**' && left.type === 'UnaryExpression') {
      return read({ ...left, argument: { ...node, left: left.argument } as jsep.Expression });
    }
    return operators[operator === '**' ? '^' : operator](read(left), read(right));
  }

  return read(
    treeOf(checked(formula, [...names, 'pi', 'e'], Object.keys(functions), parameters.length > 0)),
  );
}
