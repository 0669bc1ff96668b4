import { render } from 'lit';
import { scrollFade } from '../../components/element/styles/scroll-fade.js';
import { controls } from './controls.js';
import * as sections from './sections.js';
import { Session } from './session.js';
import { coverage, overall } from './summary.js';

document.adoptedStyleSheets = [scrollFade.styleSheet!];

const session = new Session(draw);
let chosen: sections.ModelKey = 'textbook';

function choose(key: sections.ModelKey): void {
  chosen = key;
  draw();
}

function draw(): void {
  const parts = {
    controls: controls(session),
    overall: overall(session.results),
    coverage: coverage(session.results),
    effects: sections.effectCards(session),
    models: sections.modelCharts(session, chosen, choose),
    features: sections.featureCharts(session),
    pictures: sections.pictureCharts(session),
    costs: sections.costs(session),
    fairness: sections.fairness(session),
  };
  for (const [id, part] of Object.entries(parts)) render(part, document.getElementById(id)!);
}

draw();
