import type { fileErrorsText as english } from '../../text/en/file-errors.js';

export const fileErrorsText: typeof english = {
  'file-not-found': '{url} 处没有文件（404）。请检查地址。',
  'file-status': '服务器对 {url} 返回了状态码 {status}。',
  'file-unreachable':
    '无法加载 {url}。可能是网络中断，或该服务器不允许其他网站读取此文件（CORS）。',
  'file-local':
    '从磁盘打开的页面（file://）无法加载 {url}。请通过 HTTP 提供该文件夹，或把数据写入页面。',
  'file-unreadable': '无法打开文件，它可能已被移动或修改。',
  'file-too-large': '文件超过了 {limit} MB 的上限。',
  'file-too-many-points': '文件超过了 {limit} 个点的上限。',
  'file-too-many-numbers':
    '所选各列的数字超过了 {limit} 个的上限，即 {columns} 列最多 {points} 行。',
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
  'no-full-row': '没有哪一行在以下各列中都有值：{columns}。',
  'no-y-column': '没有剩余的数字列或日期列可作为 y。现有的列：{columns}。',
  'too-many-columns': '选了 {count} 列作为 x，但上限是 {limit} 列。',
  'column-twice': '“{column}”列被两次选为 x。请只选一次。',
  'column-as-both': '“{column}”列同时被选为 x 和 y。请为其中之一另选一列。',
  'unknown-column': '没有“{column}”这一列。现有的列：{columns}。',
  'repeated-column': '第 {first} 列和第 {second} 列都叫“{column}”。请按位置选择。',
  'text-column':
    '“{column}”列是“{cell}”这样的文本，不是数字或日期。请另选一列；若要使用类别，请为除一类之外的每一类各建一个由 0 和 1 组成的列。',
  'unreadable-cell': '无法把第 {line} 行的“{cell}”读作“{column}”列的值。请更正或留空。',
  'mixed-column':
    '“{column}”列有两种写法：第 {otherLine} 行的“{other}”和第 {line} 行的“{cell}”。请统一写法。',
  'ambiguous-number':
    '第 {line} 行“{column}”列的“{cell}”可能是 {first}，也可能是 {second}。前者请把 decimal 设为“.”，后者设为“,”。',
  'ambiguous-date':
    '第 {line} 行“{column}”列的“{cell}”可能是 {first}，也可能是 {second}。前者请把 date-order（脚本中为 dateOrder）设为“dmy”，后者设为“mdy”。',
  'bad-encoding': '无法读取“{encoding}”编码。请把 encoding 设为“gbk”“windows-1251”之类的名称。',
  'ambiguous-year':
    '第 {line} 行“{column}”列的“{cell}”中，最后一个数可能是年份，也可能不是。若是，请把 date-order（脚本中为 dateOrder）设为“{first}”，否则设为“{second}”。',
  'number-or-date':
    '第 {line} 行“{column}”列的“{cell}”可能是数字，也可能是日期。数字请把 decimal 设为“.”，日期请把 date-order（脚本中为 dateOrder）设为“{order}”。',
  'no-year': '第 {line} 行“{column}”列的“{cell}”没有年份。请把 year 设为第一个日期的年份。',
  'no-leap-year': '“{column}”列有 2 月 29 日，但 {year} 年没有这一天。',
  'ambiguous-header':
    '第 {line} 行（{cell}）可能是列名，也可能是数据点。请把 first-row（脚本中为 firstRow）设为“names”或“data”。',
  'one-label': '所有 y 都是“{label}”，但逻辑回归模型需要两种标签。',
  'unknown-label': '没有哪个 y 是“{label}”。现有的标签是“{first}”和“{second}”。',
};
