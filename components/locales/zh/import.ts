import type { importText as english } from '../../text/en/import.js';

export const importText: typeof english = {
  'open-file': '打开文件',
  'paste-cells': '或把文件拖到这里，或粘贴电子表格中的单元格',
  'preview-table': '前几行',
  'x-column': 'x 取自',
  'y-column': 'y 取自',
  reading: '读取中…',
  'use-points': '使用这 {count} 个点',
  cancel: '取消',
  'decimal-point': '小数点是“.”',
  'decimal-comma': '小数点是“,”',
  'day-first': '日在前',
  'month-first': '月在前',
};
