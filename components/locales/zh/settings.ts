import type { settingsText as english } from '../../text/en/settings.js';

export const settingsText: typeof english = {
  'bad-number': '{name}="{value}" 无效：请给出一个数，例如 0.5。',
  'bad-positive': '{name}="{value}" 无效：请给出一个大于 0 的数。',
  'bad-whole': '{name}="{value}" 无效：请给出 {least} 到 {most} 之间的整数。',
  'bad-choice': '{name}="{value}" 无效：可选值为 {allowed}。',
  'bad-name': '{name}="{value}" 无效：可选值为 {allowed}，也可以写一个公式。',
  'bad-range': '{name}="{value}" 无效：请给出两个数，较小的在前，例如 "0 10"。',
  'bad-pair': '{name}="{value}" 无效：请依次给出 w 和 b，例如 "1,0.5"。',
  'bad-marks': '{name}="{value}" 无效：请给出带标签的数对，例如 "A:1,0 B:1,1"。',
  'bad-slice': '{name}="{value}" 无效：请给出 w、b、gradient 或一个方向，例如 "1,-2.5"。',
  'bad-levels': '{name}="{value}" 无效：请给出条数或一组损失值，最多 100 个。',
  'bad-data': '无法读取 data 中的“{value}”：请给出由有限数组成的数对，例如 "1,1.5 2,3.5"。',
  'uneven-data': 'data 中有 {x} 个 x 值、{y} 个 y 值：每个点应各有一个。',
  'oversized-data': 'data 超过了 {limit} 个点的上限。',
  'no-owner': '{name}="{id}" 在当前文档或影子根中找不到合适的元素。',
  'link-loop': '{name}="{id}" 构成了循环：必须有一个元素是独立的。',
  'follower-setting': '此元素跟随“{id}”，请改在“{id}”上设置 {name}。',
  'needs-data': '损失地形没有数据点可画：请用 <loss-surface> 显示。',
  'image-not-laid-out': '只有显示在页面中的元素才能导出为图片。',
  'image-too-large': '浏览器无法生成这么大的图片：请减小 scale。',
  unexpected: '出错了：{reason}',
};
