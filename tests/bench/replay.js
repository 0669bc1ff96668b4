// What a frame would take if the elements' own code took no time at all.
import * as stage from './stage.js';

const { createEngine, createPainter } = window.DescentElements;
const engine = await createEngine();
const paint = createPainter(engine);

/**
 * What some elements did in each turn that `play` took: whether they painted, and a function for
 * each attribute or text that they changed, which changes it again. Nodes that came or went are left out.
 */
async function turnsOf(elements, play) {
  const turns = [];
  const observer = new MutationObserver((records) => {
    for (const { target, attributeName: name } of records) {
      const value = name ? target.getAttribute(name) : target.data;
      turns
        .at(-1)
        .edits.push(() => (name ? target.setAttribute(name, value) : (target.data = value)));
    }
  });
  for (const { shadowRoot } of elements)
    observer.observe(shadowRoot, { subtree: true, attributes: true, characterData: true });
  const { prototype } = CanvasRenderingContext2D;
  const { putImageData } = prototype;
  prototype.putImageData = function (...input) {
    turns.at(-1).isPainted = true;
    putImageData.apply(this, input);
  };
  await play((turn) => (turns.push({ edits: [] }), turn()));
  prototype.putImageData = putImageData;
  observer.disconnect();
  return turns;
}

const colors = { low: [50, 90, 170, 255], high: [250, 250, 235, 255], contour: [36, 70, 110, 255] };
const columns = 41;

/** Only has the engine fit and sweep some points, and the painter shade their map. A player adds its descent. */
function mapOf({ options, region, start }, points) {
  const [surface, player] = ['loss-surface', 'descent-player'].map((tag) =>
    document.querySelector(tag),
  );
  return () => {
    const problem = engine.problem({ ...options, ...points });
    const [low, top] = [problem.best().loss, problem.loss(region.w[0], region.b[0])];
    const losses = problem.sweep({ ...region, width: columns, height: columns });
    if (player) problem.descend({ start });
    problem.dispose();
    const levels = Array.from({ length: 14 }, (_, i) => low + (top - low) * ((i + 2) / 16) ** 4);
    const canvas = stage.canvasOf(surface);
    const { width, height } = canvas;
    paint({ losses, columns, low, top, levels, colors, width, height }, (pixels) =>
      canvas.getContext('2d').putImageData(new ImageData(pixels, width), 0, 0),
    );
  };
}

/** A function for each turn that `play` takes, which draws the map if that did, and makes its edits to the page. */
export async function recording(elements, play, model, points) {
  const drawMap = mapOf(model, points);
  return (await turnsOf(elements, play)).map(({ isPainted, edits }) => () => {
    if (isPainted) drawMap();
    for (const edit of edits) edit();
  });
}

/** A contender that replays twenty turns of `ours`, round and round. */
export async function replay(elements, ours, model, points) {
  const play = async (take) => {
    for (let turn = 0; turn < 20; turn++) await take(ours);
  };
  const turns = await recording(elements, play, model, points);
  const surface = document.querySelector('loss-surface');
  let turn = 0;
  return stage.drawing(
    () => turns[turn++ % turns.length](),
    () => stage.finishDrawing(stage.canvasOf(surface)),
    () => 0,
  );
}
