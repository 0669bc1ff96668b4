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
  'option-not-fix': '{name} 为“{value}”，但必须为每个要固定的参数给出一个数。',
  'option-negative': '{name} 为“{value}”，但必须不小于 0。',
  'parameter-name':
    '“{value}”不能用作参数名。请使用字母和数字，不要重复，也不要用 x、e、pi 或函数名。',
  'parameters-over-limit': '模型有 {count} 个参数，但上限是 {limit}。',
  'polynomial-features':
    '多项式只能有一个特征，但现在有 {count} 个。请选择其中一个，或把模型写成 x1、x2 等的公式。',
  'numbers-over-limit': '这需要 {count} 个数，但上限是 {limit}。',
  'wrong-count': '{name} 有 {count} 项，但此处必须是 {needed} 项。',
  'schedule-invalid': 'schedule 在 t = {step} 时给出 {value}，但必须给出不小于 0 的数。',
  'options-conflict': '{first} 不能与 {second} 同时使用，请修改其中之一。',
  'columns-unequal': 'x 有 {x} 个值，y 有 {y} 个，两者必须一样多。',
  'points-over-limit': '共有 {count} 个点，但上限是 {limit}。',
  'point-not-finite': '第 {point} 个点的 {name} 为“{value}”，但必须是有限的数。',
  'points-too-large': '数据太大，无法求平方。请换用更大的单位。',
  'point-not-probability': '第 {point} 个点的 y = {value}，但逻辑回归要求 y 在 0 到 1 之间。',
  'result-wrong-size': '存放结果的数组必须是含 {cells} 个元素的 Float64Array。',
  'not-quadratic': '只有线性模型的平方误差才处处曲率相同。',
};
