// The four contenders, and what may be concluded from their times.
import type { Name } from './cases.js';
import { count } from './format.js';
import type { Result } from './programme.js';

export const contenders: Record<Name, string> = {
  plain: 'Plain loop',
  js: 'Our JavaScript',
  wasm: 'Scalar WASM',
  simd: 'SIMD WASM',
};

export const names = Object.keys(contenders) as Name[];

export interface Effect {
  title: string;
  from: Name;
  to: Name;
  change: string;
}

export const effects: Effect[] = [
  { title: 'The algorithm', from: 'plain', to: 'js', change: 'Our method, still in JavaScript.' },
  {
    title: 'The compiler target',
    from: 'js',
    to: 'wasm',
    change: 'The same source, as WebAssembly.',
  },
  { title: 'SIMD', from: 'wasm', to: 'simd', change: 'Two numbers in each instruction.' },
];

/** How many times faster one contender is than another, if both ran and the answers agree. */
export function gain({ timings, agrees }: Result, { from, to }: Pick<Effect, 'from' | 'to'>) {
  return agrees && timings[from] && timings[to]
    ? timings[from].median / timings[to].median
    : undefined;
}

/** The faster of the two JavaScript contenders. */
export const rivalOf = ({ timings: { plain, js } }: Result): Name =>
  plain && plain.median < js!.median ? 'plain' : 'js';

/** How SIMD WebAssembly does against its rival. */
export function standing(result: Result): string {
  if (!result.agrees) return 'disagrees';
  const { simd } = result.timings;
  const rival = result.timings[rivalOf(result)]!;
  if (simd!.high < rival.low && 1.1 * simd!.median < rival.median) return 'wins';
  return rival.high < simd!.low && 1.1 * rival.median < simd!.median ? 'loses' : 'ties';
}

/** Such as "SIMD WASM loses at 10, ties at 100 and wins from 1,000 to 1,000,000 points." */
export function verdict(results: Result[], unit: string): string {
  const stretches: { word: string; from: number; to: number }[] = [];
  for (const result of results) {
    const word = standing(result);
    const last = stretches.at(-1);
    if (last?.word === word) last.to = result.size;
    else stretches.push({ word, from: result.size, to: result.size });
  }
  const parts = stretches.map(({ word, from, to }) =>
    from === to ? `${word} at ${count(to)}` : `${word} from ${count(from)} to ${count(to)}`,
  );
  return `${contenders.simd} ${new Intl.ListFormat('en-GB').format(parts)} ${unit}.`;
}
