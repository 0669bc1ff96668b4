import { css } from 'lit';

/**
 * Every colour. Defaults sit inside the shadow root rather than on the host, so that a
 * `--descent-*` property set on any ancestor wins.
 */
export const colorStyles = css`
  .figure {
    --paper: var(--descent-background, #fff);
    --line: var(--descent-line, #c2410c);
    --best: var(--descent-best, #00756a);
    --error: var(--descent-error, #7c52b8);
    --point: var(--descent-point, #27364a);
    --low: var(--descent-surface-low, #8fb4d6);
    --high: var(--descent-surface-high, #f7fafc);
    --contour: var(--descent-contour, #46698c);
    --quiet: var(--descent-muted, #5c6470);
    --rule: var(--descent-axis, #8a919c);
    --grid: var(--descent-grid, #8882);
    --focus: var(--descent-focus, #1d63d8);
    --run-1: var(--descent-run-1, var(--line));
    --run-2: var(--descent-run-2, #1f56b5);
    --run-3: var(--descent-run-3, #a12d86);
    --run-4: var(--descent-run-4, #7d6200);
    --run-5: var(--descent-run-5, #363d47);
    --run-6: var(--descent-run-6, #2b7a1b);
    --run-7: var(--descent-run-7, #0b6f8f);
    --run-8: var(--descent-run-8, #b0173f);
    --tint: var(--line);
    --dash: none;
  }
  .figure.dark {
    --paper: var(--descent-background, #16181d);
    --line: var(--descent-line, #ff9457);
    --best: var(--descent-best, #52d6c0);
    --error: var(--descent-error, #bb9cf0);
    --point: var(--descent-point, #dbe5f2);
    --low: var(--descent-surface-low, #3b618a);
    --high: var(--descent-surface-high, #191e27);
    --contour: var(--descent-contour, #9dbbdb);
    --quiet: var(--descent-muted, #aab2bf);
    --rule: var(--descent-axis, #747c88);
    --focus: var(--descent-focus, #8ab8ff);
    --run-2: var(--descent-run-2, #8fc1ff);
    --run-3: var(--descent-run-3, #f59ade);
    --run-4: var(--descent-run-4, #e8d060);
    --run-5: var(--descent-run-5, #e6e9ee);
    --run-6: var(--descent-run-6, #93dd74);
    --run-7: var(--descent-run-7, #6adcf5);
    --run-8: var(--descent-run-8, #ff8fa6);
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
      --paper: Canvas;
      --line: Highlight;
      --best: LinkText;
      --error: CanvasText;
      --point: CanvasText;
      --low: Canvas;
      --high: Canvas;
      --contour: CanvasText;
      --quiet: CanvasText;
      --rule: CanvasText;
      --focus: CanvasText;
      --run-2: LinkText;
      --run-3: CanvasText;
      --run-4: VisitedText;
      --run-5: GrayText;
      --run-6: LinkText;
      --run-7: CanvasText;
      --run-8: VisitedText;
    }
  }

  .run-1 {
    --tint: var(--run-1);
  }
  .run-2 {
    --tint: var(--run-2);
  }
  .run-3 {
    --tint: var(--run-3);
  }
  .run-4 {
    --tint: var(--run-4);
  }
  .run-5 {
    --tint: var(--run-5);
  }
  .run-6 {
    --tint: var(--run-6);
  }
  .run-7 {
    --tint: var(--run-7);
  }
  .run-8 {
    --tint: var(--run-8);
  }
  .dash-1 {
    --dash: none;
  }
  .dash-2 {
    --dash: 7 4;
  }
  .dash-3 {
    --dash: 1 4;
  }
  .dash-4 {
    --dash: 9 4 1 4;
  }
  .dash-5 {
    --dash: 3 5;
  }
  .dash-6 {
    --dash: 15 5;
  }
  .dash-7 {
    --dash: 9 4 1 4 1 4;
  }

  .swatches i {
    forced-color-adjust: preserve-parent-color;
    transition: color 1ms;
  }
  i.paper {
    color: var(--paper);
  }
  i.point {
    color: var(--point);
  }
  i.low {
    color: var(--low);
  }
  i.high {
    color: var(--high);
  }
  i.contour {
    color: var(--contour);
  }
`;
