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
