export type Row = string[];

export const isFilled = (cell = ''): boolean => /\S/.test(cell);
/** Empty, or only a line drawn with dashes. */
export const isBlank = (row: Row): boolean =>
  row.every((cell) => /^\s*([-=_:+]{3}.*)?$/.test(cell));

export const COMMENT = /^\s*(#+|\/\/|%+(?!\d))\s*/;
export const isComment = ([first = '']: Row): boolean =>
  COMMENT.test(first) && !/^#\w[\w/]*[!?]$|^#N\/?[AV]$/i.test(first);
