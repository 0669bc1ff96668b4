const english = {
  standing: (done: number, count: number) => `Questions passed: ${done} of ${count}.`,
  score: (score: number) => `Score: ${score}%.`,
  recorded: (score: number) => `Your recorded score stays at ${score}%.`,
  earlier: 'That score is from an earlier visit.',
  halfMarks: 'An answer given after its solution is shown earns half marks.',
  askName:
    'Each student gets different data. Type your name or id as your teacher has it, in the same way each time. It is not sent anywhere.',
  name: 'Your name or id',
  start: 'Start',
  dataOf: (name: string) => `This is the data for “${name}”. If that is not you, reload the page.`,
  alone: 'This page was not opened from a course, so your score will not be saved.',
  refused:
    'The course did not answer, so your score will not be saved. Reopen this from the course.',
  ungraded:
    'The course opened this for review or preview: answers that you give now are not recorded.',
  unsaved:
    'Your progress could not be saved yet. Check your connection and keep this page open: it will try again. If this message stays, reopen the activity from the course in this browser.',
};

// Model-written.
const chinese: typeof english = {
  standing: (done, count) => `已答对 ${done} 题，共 ${count} 题。`,
  score: (score) => `得分：${score}%。`,
  recorded: (score) => `已记录的得分仍为 ${score}%。`,
  earlier: '这是之前取得的分数。',
  halfMarks: '查看解答后再答对，只得一半分数。',
  askName:
    '每位同学的数据各不相同。请按老师名单上的写法输入你的姓名或学号，每次都要一致。它不会被发送到任何地方。',
  name: '你的姓名或学号',
  start: '开始',
  dataOf: (name) => `这是“${name}”的数据。如果这不是你，请刷新页面。`,
  alone: '此页面不是从课程中打开的，因此不会保存你的得分。',
  refused: '课程没有响应，因此不会保存你的得分。请从课程中重新打开此页面。',
  ungraded: '课程以回顾或预览模式打开了此页面：现在的作答不会被记录。',
  unsaved:
    '暂时未能保存你的进度。请检查网络连接并保持此页面打开，它会自动重试。如果此提示一直不消失，请用这个浏览器从课程中重新打开此活动。',
};

/** What an activity says around its tasks. */
export const wordsFor = (lang: string): typeof english => (/^zh\b/i.test(lang) ? chinese : english);
