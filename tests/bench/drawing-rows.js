// The elements against plotting libraries, which are handed their grid of losses for nothing.
import { contours } from 'd3-contour';
import { geoPath } from 'd3-geo';
import { models, pointsFor } from '../../demo/benchmark/models.ts';
import { Timed } from '../../demo/benchmark/race.ts';
import { recording, replay } from './replay.js';
import { agreed, atLeast, lead, worstOf } from './row.js';
import * as stage from './stage.js';

const engine = await window.DescentElements.createEngine();
const [width, height, side] = [600, 450, 256];
// Several frames in a row, so that each contender mostly collects its own garbage.
const effort = { batchMs: 0, leastBatch: 4, warmUpMs: 700, rounds: 9, patienceMs: 4000 };

/** Two sets of points to switch between, with the grid of each for a peer. */
const scenes = [1000, 1001].map((size) => {
  const points = pointsFor(models.mse, size);
  const problem = engine.problem(points);
  const grid = problem.sweep({ ...models.mse.region, width: side, height: side });
  problem.dispose();
  const [low, top] = [grid.reduce((a, b) => Math.min(a, b)), grid.reduce((a, b) => Math.max(a, b))];
  const levels = Array.from({ length: 16 }, (_, i) => low + (top - low) * ((i + 2) / 18) ** 4);
  return { points, grid, levels };
});

/** A contender that shows each scene in turn. Its answer is the loss at the window's corner. */
function alternating(draw, finish, corner = ({ grid }) => grid[0]) {
  let turns = 0;
  const scene = () => scenes[turns % 2];
  const act = () => (turns++, draw(scene()));
  return stage.drawing(act, finish, () => corner(scene()));
}

async function d3Contour() {
  const canvas = document.body.appendChild(document.createElement('canvas'));
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  const context = canvas.getContext('2d');
  const path = geoPath(null, context);
  context.scale(canvas.width / side, canvas.height / side);
  context.lineWidth = side / width;
  const draw = ({ grid, levels }) => {
    context.clearRect(0, 0, side, side);
    for (const [i, band] of contours().size([side, side]).thresholds(levels)(grid).entries()) {
      context.beginPath();
      path(band);
      context.fillStyle = `hsl(205 40% ${60 + 2 * i}%)`;
      context.fill();
      context.stroke();
    }
  };
  const contender = alternating(draw, () => stage.finishDrawing(canvas));
  await stage.demandChange('d3-contour', contender, () => canvas.toDataURL());
  return contender;
}

async function plotly() {
  await import('/node_modules/plotly.js-dist-min/plotly.min.js');
  const plot = document.body.appendChild(document.createElement('div'));
  const layout = { width, height, margin: { l: 0, r: 0, t: 0, b: 0 } };
  const draw = ({ grid }) => {
    const z = Array.from({ length: side }, (_, row) => grid.subarray(row * side, (row + 1) * side));
    // By default it would draw at pixel ratio 2 on any screen.
    const config = { plotGlPixelRatio: devicePixelRatio };
    return window.Plotly.react(plot, [{ type: 'surface', z, showscale: false }], layout, config);
  };
  const canvas = () => plot.querySelector('canvas');
  const finish = () => {
    const gl = canvas().getContext('webgl') ?? canvas().getContext('webgl2');
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  };
  const contender = alternating(draw, finish);
  await stage.demandChange('Plotly', contender, () => window.Plotly.toImage(plot));
  return contender;
}

async function redraw(view, peerName, openPeer) {
  const { w, b } = models.mse.region;
  const [surface] = await stage.show(
    `<loss-surface view="${view}" levels="16" w-range="${w.join(' ')}" b-range="${b.join(' ')}"></loss-surface>`,
    { w: w[0], b: b[0] },
  );
  const ours = alternating(
    ({ points }) => Object.assign(surface, { data: points }).ready,
    () => stage.finishDrawing(stage.canvasOf(surface)),
    () => surface.state.loss,
  );
  await stage.demandChange('The surface', ours, () => stage.canvasOf(surface).toDataURL());
  const contenders = { [peerName]: await openPeer(), ours };
  if (view === 'map')
    contenders['bare replay'] = await replay([surface], ours, models.mse, scenes[0].points);
  return lead(await agreed(contenders, 1e-9, effort));
}

async function drag(model, markup = stage.linked(), count = 1000) {
  const properties = { ...stage.propertiesOf(model), data: pointsFor(model, count) };
  const elements = await stage.show(markup, properties);
  const [line, surface] = elements;
  const peer = await d3Contour();
  const { move, release } = await stage.hold(line, 'point');
  const finish = () => stage.finishDrawing(stage.canvasOf(surface));
  const ours = stage.drawing(move, finish, () => 0);
  const fourMoves = async () => [await ours(), await ours(), await ours(), await ours()];
  await stage.demandChange('The surface', fourMoves, () => stage.canvasOf(surface).toDataURL());
  const contenders = { 'd3-contour': peer, ours };
  if (model === models.mse)
    contenders['bare replay'] = await replay(elements, ours, model, properties.data);
  // They draw different things, so there is no answer to compare.
  const timings = await agreed(contenders, Infinity, effort);
  await release();
  return lead(timings);
}

const ridge = `
  <fit-line id="owner" editable degree="9" penalty="l2" lambda="0.01" scaling="standardize"
    test="30%" show="+best +coefficients"></fit-line>
  <loss-surface for="owner"></loss-surface>
  <descent-curve for="owner" against="degree"></descent-curve>`;
const wavy = { options: { model: 'polynomial' }, y: (x, noise) => Math.sin(2 * x) + 0.3 * noise };

const story = `
  <descent-figure steps="scroll" style="grid-column: 1 / -1">
    <fit-line w="1"></fit-line><loss-surface id="s"></loss-surface>
    <descent-player rate="0.05" show="controls"></descent-player>
    ${[
      '',
      'b: 1; show: +squares',
      'step: 30',
      'preset: houses-typo',
      's.view: 3d',
      's.camera: 80 30',
    ]
      .map(
        (set) =>
          `<descent-step set="${set}"><descent-value of="loss"></descent-value></descent-step>`,
      )
      .join('')}
  </descent-figure>`;

/** Shows the story. `play` scrolls down through every step and back, and hands over each frame. */
async function openStory() {
  document.body.innerHTML = story;
  const figure = document.body.firstElementChild;
  await figure.ready;
  const steps = [...figure.querySelectorAll('descent-step')];
  async function play(take) {
    for (const index of [1, 2, 3, 4, 5, 4, 3, 2, 1, 0]) {
      steps[index].scrollIntoView({ block: 'center' });
      // A glide is over within a second.
      for (const end = performance.now() + 900; performance.now() < end;)
        await take(() => stage.frameTime(() => {}));
      if (figure.step !== index) throw new Error(`Step ${index} did not come.`);
    }
  }
  return { play, elements: [...figure.querySelectorAll('fit-line, loss-surface, descent-player')] };
}

/** The timing of the slowest frame in a pass. */
function slowestFrame(name, play) {
  async function pass() {
    let slowest = 0;
    await play(async (frame) => (slowest = Math.max(slowest, await frame())));
    return new Timed(slowest, 0);
  }
  return agreed({ [name]: pass }, Infinity, { batchMs: 0, warmUpMs: 0, rounds: 3, patienceMs: 0 });
}

async function scrolling() {
  const ours = await slowestFrame('ours', (await openStory()).play);
  document.body.innerHTML = '';
  const peer = await agreed({ 'd3-contour': await d3Contour() }, Infinity, effort);
  // Last, so that the memory which it holds slows nobody else.
  const { play, elements } = await openStory();
  const turns = await recording(elements, play, models.mse, elements[0].state.points);
  const bare = await slowestFrame('bare replay', async (take) => {
    for (const turn of turns) await take(() => stage.frameTime(turn));
  });
  return lead({ ...ours, ...peer, ...bare });
}

const { mae, huber, log, formula } = models;
const drags = Object.entries({ mae, huber, log, formula }).map(([name, model]) => [
  name,
  () => drag(model),
]);
const hasWebGl = () => !!document.createElement('canvas').getContext('webgl');
const ratio = devicePixelRatio === 1 ? '' : `, pixel ratio ${devicePixelRatio}`;

export const rows = [
  {
    work: `Map redrawn after a data change, 600 × 450${ratio}`,
    against: 'd3-contour, 256 × 256, 16 levels, to a canvas',
    target: atLeast(ratio ? 3 : 6),
    measure: () => redraw('map', 'd3-contour', d3Contour),
  },
  {
    work: `A frame of dragging a point, three linked elements, \`mse\`, 1,000 points${ratio}`,
    against: 'd3-contour’s redraw',
    target: atLeast(4),
    measure: () => drag(models.mse),
  },
  {
    work: `A frame of dragging a point, worst other loss or model${ratio}`,
    against: 'd3-contour’s redraw',
    target: atLeast(2),
    measure: () => worstOf(Object.fromEntries(drags), atLeast(2)),
  },
  !ratio && {
    work: 'A frame of dragging a point: degree 9, `l2`, 200 points, line, surface and curve',
    against: 'd3-contour’s redraw',
    target: atLeast(2),
    measure: () => drag(wavy, ridge, 200),
  },
  !ratio && {
    work: 'The slowest frame in scrolling through six steps, from line to bowl and back',
    against: 'd3-contour’s redraw',
    target: atLeast(2),
    measure: scrolling,
  },
  // Last, because Plotly keeps a frame loop running from then on.
  {
    work: `3-D view redrawn after a data change, 600 × 450${ratio}`,
    against: 'Plotly’s surface, 256 × 256',
    target: atLeast(20),
    measure: () =>
      hasWebGl() ? redraw('3d', 'Plotly', plotly) : { missing: 'no WebGL for Plotly' },
  },
].filter(Boolean);
