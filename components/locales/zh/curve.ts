import type { curveText as english } from '../../text/en/curve.js';

export const curveText: typeof english = {
  'against-degree': '次数',
  'against-lambda': '惩罚系数 λ',
  'against-rate': '学习率 {rate}',
  'of-steps': '收敛所需步数',
  'series-steps': '步数',
  'after-steps': '第 {steps} 步的{title}',
  'of-unpenalized': '不含惩罚项的损失',
  'curve-of': '{y}随{x}变化的曲线。',
  'curve-lowest': '“{name}”的最小值为 {value}，位于 {at}。',
  'curve-limit': '发散',
  'curve-not-converged': '未收敛',
  'curve-no-value': '没有值',
  'curve-inexact':
    '未画出：{name} {values}。那里最佳拟合的各项太大，相互抵消后只剩计算机的舍入误差。',
  'curve-table': '曲线上的各个值',
  'curve-show-table': '以表格显示曲线',
  'curve-withheld': '这条曲线会透露答案，答完相关问题之后才会显示。',
  'curve-steps-by-step': 'of="steps" 需要 against="rate"、"degree" 或 "lambda"。',
  'curve-needs-polynomial': 'against="degree" 需要问题设有 model="polynomial"。',
  'curve-needs-penalty': 'against="lambda" 需要问题设有 penalty="l2" 或 "l1"。',
  'curve-needs-rate': 'against="rate" 需要使用学习率的优化器，而 {optimizer} 自行确定步长。',
  'curve-degree-range': '横轴为次数时，x-range 必须是 0 到 {most} 的整数。',
  'curve-positive-range': 'x-range 不能从小于 0 的数开始，在对数刻度下也不能从 0 开始。',
};
