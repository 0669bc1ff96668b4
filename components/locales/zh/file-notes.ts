import type { fileNotesText as english } from '../../text/en/file-notes.js';

export const fileNotesText: typeof english = {
  'skipped-row': '有 1 行缺少数值或不是数据点，已略去：第 {rows} 行。',
  'skipped-rows': '有 {count} 行缺少数值或不是数据点，已略去：第 {rows} 行。',
  'next-table': '文件第 {line} 行起是另一张表，未读取。',
};
