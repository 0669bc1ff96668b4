// What a frame would take if the elements' own code took no time at all.
import * as stage from './stage.js';

const { createEngine, createPainter } = window.DescentElements;
const engine = await createEngine();
const paint = createPainter(engine);

/** For each of some turns, a function for each attribute or text that it changed, which changes it again. */
async function editsIn(elements, contender, turns) {
  const edits = [];
  const observer = new MutationObserver((records) => {
    for (const { target, attributeName: name } of records) {
      const value = name ? target.getAttribute(name) : target.data;
      edits.at(-1).push(() => (name ? target.setAttribute(name, value) : (target.data = value)));
    }
  });
  for (const { shadowRoot } of elements)
    observer.observe(shadowRoot, { subtree: true, attributes: true, characterData: true });
  while (edits.length < turns) {
    edits.push([]);
    await contender();
  }
  observer.disconnect();
  return edits;
}

/**
 * A contender that only has the engine fit and sweep some points, has the painter shade them, and
 * makes the edits that `ours` made to the page. A player adds its descent.
 */
export async function replay(elements, ours, { options, region, start }, points) {
  const edits = await editsIn(elements, ours, 20);
  const [surface, player] = ['loss-surface', 'descent-player'].map((tag) =>
    document.querySelector(tag),
  );
  const colors = {
    low: [50, 90, 170, 255],
    high: [250, 250, 235, 255],
    contour: [36, 70, 110, 255],
  };
  const columns = 41;
  let turn = 0;
  function draw() {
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
    for (const edit of edits[turn++ % edits.length]) edit();
  }
  return stage.drawing(
    draw,
    () => stage.finishDrawing(stage.canvasOf(surface)),
    () => 0,
  );
}
