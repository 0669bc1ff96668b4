import type { importText as english } from '../../text/en/import.js';

export const importText: typeof english = {
  'open-file': '打开文件',
  'paste-cells': '或把文件拖到这里，或粘贴电子表格中的单元格',
  'preview-table': '前几行',
  'understood-table': '前几个点的读取结果',
  'understood-plot': '读取结果：x 从 {left} 到 {right}，y 从 {bottom} 到 {top}。',
  'understood-plots': '读取结果：y 从 {bottom} 到 {top}。下面是 y 与各个 x 的关系：',
  'understood-span': '{left} 到 {right}',
  'more-columns': '更多 x 列',
  'columns-needed': '此图的模型需要 {count} 个 x 列，请选择相应数量的列。',
  'x-column': 'x 取自',
  'y-column': 'y 取自',
  encoding: '编码',
  'other-year': '其他年份',
  reading: '读取中…',
  'use-point': '使用这 1 个点',
  'use-points': '使用这 {count} 个点',
  'take-back': '撤回上一个选择',
  'change-import': '更改列或行',
  cancel: '取消',
};
