/** What a player's curve and `<descent-curve>` share. */
export const chartText = {
  step: 'step',
  'log-axis': '{title} (log scale)',
  'series-training': 'training',
  'series-penalized': 'training + penalty',
  'series-test': 'test',
  'series-test-of': '{name}, test',
  'of-parameters': 'parameters',
};

export const curveText = {
  ...chartText,
  'against-degree': 'degree',
  'against-lambda': 'penalty λ',
  'against-rate': 'learning rate {rate}',
  'of-steps': 'steps to converge',
  'series-steps': 'steps',
  'after-steps': '{title} at step {steps}',
  'without-penalty': 'loss without the penalty',
  'curve-of': 'A curve of {y} against {x}.',
  'curve-lowest': 'The lowest value of “{name}” is {value}, at {at}.',
  'curve-limit': 'diverges',
  'curve-not-converged': 'did not converge',
  'curve-no-value': 'no value',
  'curve-table': 'The values along the curve',
  'curve-show-table': 'The curve as a table',
  'curve-withheld': 'This curve stays hidden while a question that it would answer is open.',
  'curve-steps-by-step': 'of="steps" needs against="rate", "degree" or "lambda".',
  'curve-needs-polynomial': 'against="degree" needs a problem with model="polynomial".',
  'curve-needs-penalty': 'against="lambda" needs a problem with penalty="l2" or "l1".',
  'curve-needs-rate':
    'against="rate" needs an optimizer that has a rate, and {optimizer} finds its own steps.',
  'curve-degree-range': 'Against the degree, x-range must be whole numbers from 0 to {most}.',
  'curve-positive-range': 'x-range cannot start below 0, or at 0 on a log scale.',
};
