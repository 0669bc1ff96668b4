/** A named data set. `axes` picks its titles from the text table. */
interface Preset {
  x: number[];
  y: number[];
  axes?: 'houses' | 'town' | 'exam';
}

/** Spreads evenly over 0…1 with no visible pattern, and the same on every machine. */
const scatter = (index: number, stride: number): number => ((index + 1) * stride) % 1;

/** Simulated: mostly mid-sized houses at about $135 a square foot, give or take. */
function town(): Preset {
  const x = Array.from({ length: 47 }, (_, house) => {
    const rank = scatter(house, 0.618034);
    return Math.round(85 + 180 * rank + 170 * rank ** 8) * 10;
  });
  const noise = (house: number) => scatter(house, 0.754878) + scatter(house, 0.56984) - 1;
  const y = x.map((size, house) => Math.round(70 + 0.135 * size + 115 * noise(house)));
  return { x, y, axes: 'town' };
}

export const presets = {
  houses: { x: [1, 2, 3, 4], y: [1.5, 3.5, 3.5, 5.5], axes: 'houses' },
  'houses-typo': { x: [1, 2, 3, 4], y: [1.5, 3.5, 3.5, 9.5], axes: 'houses' },
  'same-size': { x: [2, 2, 2], y: [3, 4, 5], axes: 'houses' },
  outlier: {
    x: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10],
    y: [1.5, 3.1, 3.9, 5.6, 6.3, 7.9, 8.7, 10.3, 25, 12.6],
  },
  town: town(),
  // Simulated: the classes overlap, so a best curve exists.
  exam: {
    x: [0.4, 0.8, 1.1, 1.4, 1.7, 2, 2.2, 2.5, 2.7, 3, 3.2, 3.5, 3.8, 4.1, 4.4, 4.8, 5.2, 5.6],
    y: [0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 1, 1, 0, 1, 1, 1, 1, 1],
    axes: 'exam',
  },
} satisfies Record<string, Preset>;

export type PresetName = keyof typeof presets;
export const presetNamed = (name: PresetName): Preset => presets[name];
