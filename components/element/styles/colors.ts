import { css, unsafeCSS } from 'lit';

type Row = [property: string, light: string, dark: string, forced?: string];

/** The surface's shading from the least loss up, on a light page and a dark one. Its lightness goes in even steps. */
export const usualRamps = [
  ['#3159ab', '#4c93cf', '#85c3dd', '#c3e5e0', '#fbfbea'],
  ['#8fdcd9', '#48a5c4', '#336ca6', '#263c6c', '#171b2b'],
];
const [lightRamp, darkRamp] = usualRamps;

/** Each colour's `--descent-*` property and defaults: on a light page, a dark one, and in forced colours. */
const palette: Record<string, Row> = {
  paper: ['background', '#fff', '#16181d', 'Canvas'],
  line: ['line', '#c2410c', '#ff9457', 'Highlight'],
  best: ['best', '#00756a', '#52d6c0', 'LinkText'],
  error: ['error', '#7c52b8', '#bb9cf0', 'CanvasText'],
  point: ['point', '#27364a', '#dbe5f2', 'CanvasText'],
  low: ['surface-low', lightRamp[0], darkRamp[0], 'Canvas'],
  high: ['surface-high', lightRamp.at(-1)!, darkRamp.at(-1)!, 'Canvas'],
  contour: ['contour', '#24476e', '#b4d2ee', 'CanvasText'],
  quiet: ['muted', '#5c6470', '#aab2bf', 'CanvasText'],
  rule: ['axis', '#8a919c', '#747c88', 'CanvasText'],
  grid: ['grid', '#8882', '#8882'],
  focus: ['focus', '#1d63d8', '#8ab8ff', 'CanvasText'],
  'run-1': ['run-1', 'var(--line)', 'var(--line)'],
  'run-2': ['run-2', '#1f56b5', '#8fc1ff', 'LinkText'],
  'run-3': ['run-3', '#a12d86', '#f59ade', 'CanvasText'],
  'run-4': ['run-4', '#7d6200', '#e8d060', 'VisitedText'],
  'run-5': ['run-5', '#363d47', '#e6e9ee', 'GrayText'],
  'run-6': ['run-6', '#2b7a1b', '#93dd74', 'LinkText'],
  'run-7': ['run-7', '#0b6f8f', '#6adcf5', 'CanvasText'],
  'run-8': ['run-8', '#b0173f', '#ff8fa6', 'VisitedText'],
};

const dashes = ['none', '7 4', '1 4', '9 4 1 4', '3 5', '15 5', '9 4 1 4 1 4'];

const perColor = (write: (name: string, row: Row) => string | false | undefined) =>
  unsafeCSS(
    Object.keys(palette).reduce((all, name) => all + (write(name, palette[name]) || ''), ''),
  );

/**
 * A colour for what lies in the page's text, outside any plot. As in a plot, light text means a dark page,
 * but here CSS works that out: each channel goes from its light value to its dark one.
 */
export function inText(name: 'line' | 'focus' | 'quiet') {
  const [, light, dark] = palette[name];
  const channels = [1, 3, 5].map((at) => {
    const [from, to] = [light, dark].map((hex) => parseInt(hex.slice(at, at + 2), 16));
    return `calc(${from} + ${to - from} * clamp(0, 30 * r + 59 * g + 11 * b - 14000, 1))`;
  });
  return unsafeCSS(`rgb(from currentColor ${channels.join(' ')} / 1)`);
}

/** Defaults sit inside the shadow root, so that a `--descent-*` property on any ancestor wins. */
export const colorStyles = css`
  .figure {
    ${perColor((name, [property, light]) => `--${name}: var(--descent-${property}, ${light});`)}
    --tint: var(--line);
    --dash: none;
  }
  .figure.dark {
    ${perColor((name, [property, , dark]) => `--${name}: var(--descent-${property}, ${dark});`)}
    color-scheme: dark;
  }
  /* A printer drops the page's dark background, which light text cannot do without. */
  @media print {
    .figure.dark {
      background: var(--paper);
    }
  }
  @media (forced-colors: active) {
    .figure.figure {
      ${perColor((name, [, , , forced]) => forced && `--${name}: ${forced};`)}
    }
  }
  ${perColor((name) => name.startsWith('run-') && `.${name} { --tint: var(--${name}) }`)}
  ${unsafeCSS(dashes.map((dash, index) => `.dash-${index + 1} { --dash: ${dash} }`).join(''))}
  ${perColor((name) => `.swatches .${name} { color: var(--${name}) }`)}
  .swatches i {
    forced-color-adjust: preserve-parent-color;
    transition: color 1ms;
  }
`;
