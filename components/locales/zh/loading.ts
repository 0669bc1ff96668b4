export const loadingText = {
  'code-unavailable': '无法加载此图的部分代码。请检查网络连接，然后重新加载页面。（{cause}）',
};
