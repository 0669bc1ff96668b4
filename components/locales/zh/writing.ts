import type { writingText as english } from '../../text/en/writing.js';

export const writingText: typeof english = {
  'quantity-unknown': '“{formula}”中的“{name}”不是这个问题的量。可以使用 {allowed}。',
  'quantity-needs-test': '“{name}”需要留出的测试点。请设置 test 或 test-data。',
  'quantity-needs-points': '“{name}”需要数据点，而地形没有数据点。',
  'quantity-predict': '“{formula}”中的 predict 需要在括号中为每个特征给出一个值，共 {count} 个。',
};
