import type { commonText as english } from '../../text/en/common.js';

export const commonText: typeof english = {
  undefined: '无定义',
  loading: '加载中…',
  working: '计算中…',
  'no-points': '还没有数据点。',
  'no-best-separable': '不存在最优曲线：两类数据至多在分界处重叠，曲线越陡拟合得越好。',
  'no-best-one-class': '不存在最优曲线：所有数据点都属于同一类，预测越确定拟合得越好。',
  'no-best-out-of-range':
    '无法写出最优拟合：某个参数会小到或大到计算机无法表示。如果 x 离 0 很远（例如年份），请在公式中减去一个整数，如 x − 2000。',
  'no-best': '没有找到最低点：损失一直下降，或者没有定义。',
  'no-training-points': '所有数据点都留作测试，没有可拟合的点。',
  'many-best-few-points':
    '参数（{count} 个）比用于拟合的数据点（{points} 个）多，所以有许多同样好的拟合，显示的最优解只是其中之一。加入惩罚项可以从中选出一个。',
  'many-best-few-places':
    '参数（{count} 个）比不同的 x 值多，所以有许多同样好的拟合，显示的最优解只是其中之一。',
  'many-best-constant':
    '在用于拟合的数据点中为常数的列：{columns}。常数列与截距作用相同，因此其权重无法确定。',
  'many-best-collinear':
    '以下各列共线：{columns}。其中一列可由其余列推出，因此它们的权重可以相互抵换而不改变预测值。请去掉一列，或加入 l2 惩罚项。',
  'no-best-ill-conditioned':
    '在这个次数下无法求出最优拟合：x 的各次幂过于相似，计算机无法区分。请降低次数；如果 x 离 0 很远（例如年份），也可以先在数据中减去一个整数。',
  'no-best-cancelling':
    '无法求出最优拟合：各项太大，相互抵消后只剩计算机的舍入误差。请去掉可由其余列推出的一列。',
  'no-best-partly-separable':
    '不存在最优拟合：仅凭 {columns} 就能把一部分点毫无差错地分类，因此权重越大拟合得越好。加入惩罚项可以避免这一点。',
  slope: '斜率',
  intercept: '截距',
  loss: '损失',
  best: '最优',
  'best-found': '已找到的最低点',
  'labels-left-out': '另有 {count} 个未标注',
  'run-number': '第 {number} 条路径',
  'type-number': '请输入一个数，不要加千位分隔符。',
  tools: '工具',
  'start-over': '恢复初始状态',
  'download-csv': '下载 CSV',
  'earlier-rows': '上一页',
  'later-rows': '下一页',
  'rows-shown': '第 {first}–{last} 行，共 {count} 行',
  'houses-x': '面积（千平方英尺）',
  'houses-y': '价格（十万美元）',
  'town-x': '面积（平方英尺）',
  'town-y': '价格（千美元）',
  'exam-x': '学习时长（小时）',
  'exam-y': '是否及格',
};
