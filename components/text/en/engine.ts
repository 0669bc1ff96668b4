export const engine = {
  'backend-unavailable': 'The {backend} backend cannot run here: {cause}',
  'out-of-memory': 'There is no memory left for another {bytes} bytes.',
  'problem-disposed': 'This problem was disposed and cannot be used.',
  'option-unknown': '{name} is “{value}”, but must be one of: {allowed}.',
  'option-not-finite': '{name} is “{value}”, but must be a finite number.',
  'option-not-positive': '{name} is “{value}”, but must be a number above 0.',
  'option-not-fraction': '{name} is “{value}”, but must be at least 0 and below 1.',
  'option-not-whole': '{name} is “{value}”, but must be a whole number from {least} to {most}.',
  'option-not-list': '{name} is “{value}”, but must be a list of numbers.',
  'option-not-text': '{name} is “{value}”, but must be a name or a formula.',
  'option-not-fix': '{name} is “{value}”, but must hold a number for each parameter to be held.',
  'option-negative': '{name} is “{value}”, but must be 0 or more.',
  'parameter-name':
    '“{value}” cannot name a parameter. Use letters and digits, once each, and not x, e, pi or a function’s name.',
  'parameters-over-limit': 'The model has {count} parameters, but the limit is {limit}.',
  'polynomial-features':
    'A polynomial takes one feature, but there are {count}. Choose one, or write the model as a formula in x1, x2 and so on.',
  'numbers-over-limit': 'That would take {count} numbers, but the limit is {limit}.',
  'wrong-count': '{name} has {count} entries, but must have {needed} here.',
  'schedule-invalid':
    'The schedule gives {value} at t = {step}, but must give a number that is 0 or more.',
  'options-conflict': '{first} cannot be used with {second}. Change one of them.',
  'columns-unequal': 'x has {x} values and y has {y}, but they must have as many.',
  'points-over-limit': 'There are {count} points, but the limit is {limit}.',
  'point-not-finite': 'Point {point} has {name} = “{value}”, but it must be a finite number.',
  'points-too-large': 'The data are too large to square. Use larger units.',
  'point-not-probability':
    'Point {point} has y = {value}, but a logistic model needs y from 0 to 1.',
  'result-wrong-size': 'The array for the result must be a Float64Array of {cells} cells.',
  'not-quadratic': 'Only squared error on a linear model has one curvature everywhere.',
};
