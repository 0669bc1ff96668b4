export type Values = Record<string, string | number>;

/** Puts each value in place of its `{name}`. */
export const fill = (template: string, values: Values = {}): string =>
  template.replace(/\{(\w+)\}/g, (hole, name: string) => String(values[name] ?? hole));
