/** What every element may show. */
export const commonText = {
  undefined: 'undefined',
  loading: 'Loading…',
  working: 'Working…',
  'no-points': 'There are no points yet.',
  'no-best-separable':
    'No curve is best: the two classes do not overlap except perhaps at the boundary, so a steeper curve always fits better.',
  'no-best-one-class':
    'No curve is best: the points are all in one class, so a surer prediction always fits better.',
  'no-best-out-of-range':
    'No best fit can be written down: a parameter would be too small or too large for a computer. If x is far from 0, as years are, subtract a round number in the formula, as in x − 2000.',
  'no-best': 'No lowest point was found: the loss keeps falling or is undefined.',
  'no-training-points': 'Every point is held out for testing, so there is none to fit.',
  'many-best-few-points':
    'There are more parameters ({count}) than points to fit ({points}), so many fits are equally good, and the best on show is only one of them. A penalty would choose among them.',
  'many-best-few-places':
    'There are more parameters ({count}) than different values of x, so many fits are equally good, and the best on show is only one of them.',
  'many-best-constant':
    'Constant in the fitted points: {columns}. A constant column does the same as the intercept, so its weight is not determined.',
  'many-best-collinear':
    'These columns are collinear: {columns}. One follows from the rest, so their weights can be traded without changing a prediction. Leave one out, or add an l2 penalty.',
  'no-best-ill-conditioned':
    'No best fit can be worked out at this degree: the powers of x are too alike for a computer to tell apart. Use a lower degree or, if x is far from 0 as years are, subtract a round number from it in the data.',
  'no-best-cancelling':
    'No best fit can be worked out: its terms are so large that they cancel to within a computer’s rounding. Leave out a column that follows from the rest.',
  'no-best-partly-separable':
    'No fit is best: some of the points can be classified without error from {columns}, so a larger weight always fits better. A penalty would stop that.',
  slope: 'slope',
  intercept: 'intercept',
  loss: 'loss',
  best: 'best',
  'best-found': 'lowest found',
  'labels-left-out': '+{count} without a label',
  'run-number': 'run {number}',
  'type-number': 'Type a number, with no thousands separator.',
  tools: 'Tools',
  'start-over': 'Start over',
  'download-csv': 'Download CSV',
  'earlier-rows': 'Earlier rows',
  'later-rows': 'Later rows',
  'rows-shown': '{first}–{last} of {count}',
  'houses-x': 'size (1,000 sq ft)',
  'houses-y': 'price ($100,000)',
  'town-x': 'size (sq ft)',
  'town-y': 'price ($1,000)',
  'exam-x': 'hours of study',
  'exam-y': 'passed',
};
