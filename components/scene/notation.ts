/** The symbols of each `notation`, and the order in which it lists the parameters. */
export const notations = {
  wb: { w: 'w', b: 'b', output: 'ŷ', loss: 'L', count: 'n', rate: 'η', order: ['w', 'b'] },
  theta: { w: 'θ₁', b: 'θ₀', output: 'h', loss: 'J', count: 'm', rate: 'α', order: ['b', 'w'] },
} as const;

export type Notation = keyof typeof notations;
export type Symbols = (typeof notations)[Notation];

/** A formula as it is read rather than typed, with `w` and `b` put in where it names them. */
export const typeset = (formula: string, names: { w: string; b: string }): string =>
  formula
    .replace(/\s*\*\s*/g, '·')
    .replace(/(?<!\de)-/g, '−')
    .replace(/\s*\^\s*2(?![\d.^])/g, '²')
    .replace(/\bpi\b/g, 'π')
    .replace(/\b[wb]\b/g, (name) => names[name as 'w' | 'b']);
