import type { chartText as english } from '../../text/en/chart.js';

export const chartText: typeof english = {
  step: '步数',
  'log-axis': '{title}（对数刻度）',
  'series-training': '训练',
  'series-penalized': '训练 + 惩罚项',
  'series-test': '测试',
  'series-test-of': '{name}（测试）',
  'of-parameters': '参数',
};
