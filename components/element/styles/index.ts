import { colorStyles } from './colors.js';
import { controlStyles } from './controls.js';
import { headerStyles } from './header.js';
import { layoutStyles } from './layout.js';
import { legibilityStyles } from './legibility.js';
import { plotStyles } from './plot.js';
import { scrollFade } from './scroll-fade.js';

export const figureStyles = [
  colorStyles,
  layoutStyles,
  plotStyles,
  controlStyles,
  headerStyles,
  legibilityStyles,
  scrollFade,
];
