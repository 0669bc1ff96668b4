import type { settingsText as english } from '../../text/en/settings.js';

export const settingsText: typeof english = {
  'bad-number': '{name}="{value}" 无效：请给出一个数，例如 0.5。',
  'bad-positive': '{name}="{value}" 无效：请给出一个大于 0 的数。',
  'bad-whole': '{name}="{value}" 无效：请给出 {least} 到 {most} 之间的整数。',
  'bad-choice': '{name}="{value}" 无效：可选值为 {allowed}。',
  'bad-name': '{name}="{value}" 无效：可选值为 {allowed}，也可以写一个公式。',
  'bad-camera':
    '{name}="{value}" 无效：请以度为单位给出旋转角和 0 到 90 之间的仰角，例如 "-25 30"。',
  'bad-range': '{name}="{value}" 无效：请给出两个数，较小的在前，例如 "0 10"。',
  'bad-slice': '{name}="{value}" 无效：请给出 w、b、gradient 或一个方向，例如 "1,-2.5"。',
  'bad-axes': '{name}="{value}" 无效：请给出两个不同的参数（如 "w1 w2"），或 path。',
  'bad-colormap':
    '{name}="{value}" 无效：请从 default、viridis、magma、gray 中选择，或给出至少两种颜色。',
  'bad-levels': '{name}="{value}" 无效：请给出条数或一组损失值，最多 100 个。',
  'bad-negative': '{name}="{value}" 无效：请给出一个不小于 0 的数。',
  'bad-share': '{name}="{value}" 无效：请给出一个比例，例如 "30%" 或 0.3。',
  'bad-columns': '{name}="{value}" 无效：请给出用逗号分隔的列名或列号，例如 "size, bedrooms"。',
  'bad-line': '{name}="{value}" 无效：请为每个参数给出一个数，例如 "1,0.5" 或 "w:1 b:0.5"。',
  'bad-path':
    '{name}="{value}" 无效：请先给出有限的起点，再给出每一步，每个参数一个数，例如 "0,0 0.6,0.05"。',
  'path-too-long': 'path 超过了 {limit} 步的上限。',
  'bad-marks': '{name}="{value}" 无效：请给出标签及每个参数的值，例如 "A:1,0 B:1,1"。',
  'bad-parameters':
    '{name}="{value}" 无效：每个参数只写一次，初始值写在冒号之后，例如 "a:2 k:0.1 c"。',
  'bad-symbols': '{name}="{value}" 无效：每个名称只写一次并附上符号，例如 "w:φ₁ b:φ₀ loss:RSS"。',
  'no-parameter': '{name} 中写了“{parameter}”，但模型的参数是 {allowed}。',
  'parameter-count': '{name} 应为 {allowed} 各给出一个数，但给出了 {count} 个。',
  'two-sources': '{first} 和 {second} 同时设置了，请只保留一个。',
  'test-takes-all':
    'test 留出了全部数据点（{count} 个中的 {count} 个），没有可拟合的点。请减小比例，或增加数据点。',
  'test-data-shape': 'test-data 的每一行都应与数据点一样有 {count} 个数，y 在最后。',
  'generate-undefined': 'generate="{formula}" 在 x = {x} 处没有值。请修改公式或 generate-range。',
  'generate-not-chance':
    '在逻辑回归模型中，generate 是 y 为 1 的概率，但 "{formula}" 在 x = {x} 处不在 0 到 1 之间。可以试试 sigmoid(2*x-6)。',
  'noise-on-labels': 'noise 不能加在逻辑回归模型的标签上。请改用 generate，它会随机生成标签。',
  'noise-rounded-away': '噪声没有改变任何数据点，因为 y 保留了原有的小数位数。',
  'bad-data': '无法读取 data 中的“{value}”：请给出长度相同、由有限数组成的行，例如 "1,1.5 2,3.5"。',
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
