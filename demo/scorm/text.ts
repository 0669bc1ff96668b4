const english = {
  standing: 'Questions answered: {done} of {count}. Score: {score}%.',
  halfMarks: 'An answer given after its solution is shown earns half marks.',
  alone: 'This page was not opened from a course, so your score will not be saved.',
  unsaved:
    'Your progress could not be saved. Check your connection and answer again, or reopen this from the course.',
};

// Model-written.
const chinese: typeof english = {
  standing: '已答对 {done} 题，共 {count} 题。得分：{score}%。',
  halfMarks: '查看解答后再答对，只得一半分数。',
  alone: '此页面不是从课程中打开的，因此不会保存你的得分。',
  unsaved: '未能保存你的进度。请检查网络连接后重新作答，或从课程中重新打开此页面。',
};

/** What a package says around its tasks. */
export const wordsFor = (lang: string): typeof english => (/^zh\b/i.test(lang) ? chinese : english);
