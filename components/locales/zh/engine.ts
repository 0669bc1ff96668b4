import type { engine as english } from '../../text/en/engine.js';

export const engine: typeof english = {
  'backend-unavailable': '{backend} 后端无法在此运行：{cause}',
  'out-of-memory': '内存不足，无法再分配 {bytes} 字节。',
  'problem-disposed': '此问题已释放，不能再使用。',
  'option-unknown': '{name} 为“{value}”，但必须是以下之一：{allowed}。',
  'option-not-finite': '{name} 为“{value}”，但必须是有限的数。',
  'option-not-positive': '{name} 为“{value}”，但必须大于 0。',
  'option-not-fraction': '{name} 为“{value}”，但必须不小于 0 且小于 1。',
  'option-not-whole': '{name} 为“{value}”，但必须是 {least} 到 {most} 之间的整数。',
  'option-not-list': '{name} 为“{value}”，但必须是一列数。',
  'option-not-text': '{name} 为“{value}”，但必须是名称或公式。',
  'option-not-fix': '{name} 为“{value}”，但必须为 w 或 b 给出一个数。',
  'options-conflict': '{first} 不能与 {second} 同时使用，请修改其中之一。',
  'columns-unequal': 'x 有 {x} 个值，y 有 {y} 个，两者必须一样多。',
  'points-over-limit': '共有 {count} 个点，但上限是 {limit}。',
  'point-not-finite': '第 {point} 个点的 {name} 为“{value}”，但必须是有限的数。',
  'points-too-large': '数据太大，无法求平方。请换用更大的单位。',
  'point-not-probability': '第 {point} 个点的 y = {value}，但逻辑回归要求 y 在 0 到 1 之间。',
  'result-wrong-size': '存放结果的数组必须是含 {cells} 个元素的 Float64Array。',
  'not-quadratic': '只有直线模型的 mse 和 half-mse 才处处曲率相同。',
  'not-loaded': '引擎中用于 {part} 的代码尚未加载。',
};
