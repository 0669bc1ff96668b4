import type { formula as english } from '../../text/en/formula.js';

export const formula: typeof english = {
  'formula-empty': '公式为空。',
  'formula-over-limit': '公式有 {length} 个字符，但上限是 {limit}。',
  'formula-missing-operator': '“{formula}”的第 {position} 位缺少运算符。乘法请写 *，如 2*w。',
  'formula-missing-value': '“{formula}”的第 {position} 位缺少数字或名称。',
  'formula-unknown-name': '“{formula}”第 {position} 位的“{name}”无法识别。可以使用 {allowed}。',
  'formula-new-parameter':
    '如果 {name} 是参数，请把它和其余参数一起列在 parameters 中，如 parameters="a k c"。',
  'formula-unknown-character':
    '“{formula}”第 {position} 位的“{name}”没有含义。请使用 + - * / ^、圆括号和小数点。',
  'formula-open-bracket': '“{formula}”第 {position} 位的括号没有闭合。',
  'formula-stray-bracket': '“{formula}”第 {position} 位的括号缺少对应的左括号。',
  'formula-one-argument':
    '“{formula}”第 {position} 位的 {name} 需要在括号中给出一个值，如 {name}(w)。',
  'formula-two-arguments':
    '“{formula}”第 {position} 位的 {name} 需要在括号中给出至少两个值，如 {name}(w, 0)。',
};
