import type { writingText as english } from '../../text/en/writing.js';

export const writingText: typeof english = {
  'quantity-unknown': '“{formula}”中的“{name}”不是这个问题的量。可以使用 {allowed}。',
  'quantity-needs-test': '“{name}”需要留出的测试点。请设置 test 或 test-data。',
  'quantity-needs-points': '“{name}”需要数据点，而地形没有数据点。',
  'quantity-predict': '“{formula}”中的 predict 需要在括号中为每个特征给出一个值，共 {count} 个。',
  'value-needs-quantity': '数值需要指定一个量，如 of="loss"。',
  'value-no-figure': '此文档或影子根中没有可供数值跟随的图。',
  'value-not-settable': '“{formula}”无法设置。scrub 可用于参数、rate、step、lambda 或 degree。',
  'value-withheld': '回答问题后才会显示',
  'set-syntax': '步骤中的“{text}”不是“name: value”或“id.name: value”的形式。',
  'set-no-element': '有步骤设置了“{name}”，但图中没有 id 为“{id}”的元素。',
  'set-no-attribute': '有步骤设置了“{name}”，但它不是步骤在这里可以设置的属性。',
  'figure-steps': '步骤',
  'figure-back': '上一步',
  'figure-next': '下一步',
  'figure-position': '第 {step} 步，共 {count} 步。',
  'note-bad-place': 'at="{value}" 不是图中的位置。请写出 x 和 y，如 "2,3.5"。',
  'note-needs-place': '注释需要一个位置，如 at="2,3.5"。',
};
