import type { reader as english } from '../../text/en/reader.js';

export const reader: typeof english = {
  'file-not-found': '{url} 处没有文件（404）。请检查地址。',
  'file-status': '服务器对 {url} 返回了状态码 {status}。',
  'file-unreachable':
    '无法加载 {url}。可能是网络中断，或该服务器不允许其他网站读取此文件（CORS）。',
  'file-local':
    '从磁盘打开的页面（file://）无法加载 {url}。请通过 HTTP 提供该文件夹，或把数据写入页面。',
  'file-unreadable': '无法打开文件，它可能已被移动或修改。',
  'file-too-large': '文件超过了 {limit} MB 的上限。',
  'file-too-many-points': '文件超过了 {limit} 个点的上限。',
  'file-empty': '文件是空的。',
  'file-html': '这是网页，不是数据文件。请使用原始文件的地址。',
  'file-workbook': '这是电子表格工作簿。请另存为 CSV，或复制并粘贴其中的单元格。',
  'file-binary': '这不是文本文件。请把数据保存为 UTF-8 编码的 CSV。',
  'file-json': '这是 JSON，不是表格。请把数据保存为 CSV。',
  'bad-source': '数据必须是 Blob、文本、字节或由单元格组成的行。',
  'bad-read-option': '选项 {name} 为“{value}”，但必须是 {allowed}。',
  'long-line': '第 {line} 行太长，不可能是表格的一行。',
  'open-quote': '第 {line} 行的引号没有闭合。',
  'uneven-row':
    '第 {line} 行有 {count} 个单元格，而表格有 {width} 列。含分隔符（如小数逗号）的单元格请加引号，缺失值请写 NA。',
  'no-rows': '文件中没有含数字的行。',
  'no-pairs': '没有哪一行同时含有“{x}”和“{y}”的值。',
  'too-few-columns': '需要两列数字或日期。现有的列：{columns}。',
  'unknown-column': '没有“{column}”这一列。现有的列：{columns}。',
  'repeated-column': '第 {first} 列和第 {second} 列都叫“{column}”。请按位置选择。',
  'text-column': '“{column}”列是“{cell}”这样的文本，不是数字或日期。',
  'unreadable-cell': '无法把第 {line} 行的“{cell}”读作“{column}”列的值。请更正或留空。',
  'mixed-column':
    '“{column}”列有两种写法：第 {otherLine} 行的“{other}”和第 {line} 行的“{cell}”。请统一写法。',
  'ambiguous-number':
    '第 {line} 行“{column}”列的“{cell}”可能是 {first}，也可能是 {second}。前者请把 decimal 设为“.”，后者设为“,”。',
  'ambiguous-date':
    '第 {line} 行“{column}”列的“{cell}”可能是 {first}，也可能是 {second}。前者请把 date-order（脚本中为 dateOrder）设为“dmy”，后者设为“mdy”。',
};
