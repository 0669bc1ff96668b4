const english = {
  standing: (done: number, count: number) => `Questions passed: ${done} of ${count}.`,
  score: (score: number) => `Score: ${score}%.`,
  recorded: (score: number) => `Your recorded score stays at ${score}%.`,
  earlier: 'That score is from an earlier visit.',
  halfMarks: 'An answer given after its solution is shown earns half marks.',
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
  alone: '此页面不是从课程中打开的，因此不会保存你的得分。',
  refused: '课程没有响应，因此不会保存你的得分。请从课程中重新打开此页面。',
  ungraded: '课程以回顾或预览模式打开了此页面：现在的作答不会被记录。',
  unsaved:
    '暂时未能保存你的进度。请检查网络连接并保持此页面打开，它会自动重试。如果此提示一直不消失，请用这个浏览器从课程中重新打开此活动。',
};

/** What a package says around its tasks. */
export const wordsFor = (lang: string): typeof english => (/^zh\b/i.test(lang) ? chinese : english);
