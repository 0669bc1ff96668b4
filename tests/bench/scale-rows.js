// A million points: reading them, holding them, and staying responsive with them.
import Papa from 'papaparse';
import { duration, figure } from '../../demo/benchmark/format.ts';
import { models, pointsFor } from '../../demo/benchmark/models.ts';
import { summarize } from '../../demo/benchmark/race.ts';
import { agreed, atLeast, atMost, brisk, lead, worstOf, written } from './row.js';
import * as stage from './stage.js';

const million = 1e6;
const { mse, mae, huber, log, formula } = models;

const formats = {
  plain: { header: 'size,price', write: (x, y) => `${x.toFixed(4)},${y.toFixed(4)}` },
  'full precision': { header: 'size,price', write: (x, y) => `${x},${y}` },
  'five columns, CRLF': {
    header: 'id,town,size,price,sold\r',
    write: (x, y, row) => `${row},Town ${row % 97},${x.toFixed(2)},${y.toFixed(3)},yes\r`,
  },
  exponents: {
    header: 'size,price',
    write: (x, y) => `${x.toExponential(18)},${y.toExponential(18)}`,
  },
  'quoted currency': {
    header: 'size,price',
    write: (x, y) => `${x.toFixed(2)},"$${20 + Math.round(y)},${(100 + 200 * x).toFixed(2)}"`,
    // Papa Parse leaves such a cell as text, so its user has to finish the job.
    tidy: (cell) => Number(cell.replace(/[$,]/g, '')),
  },
};

const features = Array.from({ length: 10 }, (_, i) => `x${i + 1}`);
const tenFeatures = {
  header: `${features},price`,
  features,
  write: (x, y) => `${features.map((_, i) => ((x * (i + 1)) % 7).toFixed(4))},${y.toFixed(4)}`,
};

function fileOf({ header, write }, rows) {
  const { x, y } = pointsFor(mse, rows);
  return new Blob([`${header}\n${Array.from(x, (_, i) => write(x[i], y[i], i + 1)).join('\n')}`]);
}

const read =
  (file, x = ['size']) =>
  () =>
    window.DescentElements.readPoints(file, { x, y: 'price' });

async function reading(format, rows = million) {
  const { features = ['size'], tidy } = format;
  const file = fileOf(format, rows);
  // Rows as arrays are faster than `header: true`.
  const peer = async () => {
    const { data } = Papa.parse(await file.text(), { dynamicTyping: true });
    const xAt = features.map((name) => data[0].indexOf(name));
    const yAt = data[0].indexOf('price');
    const [y, ...x] = [yAt, ...xAt].map(() => new Float64Array(rows));
    for (let i = 0; i < rows; i++) {
      const row = data[i + 1];
      for (let j = 0; j < xAt.length; j++) x[j][i] = row[xAt[j]];
      y[i] = tidy ? tidy(row[yAt]) : row[yAt];
    }
    return { x, y };
  };
  return lead(await agreed({ 'Papa Parse': peer, ours: read(file, features) }, 0, brisk));
}

async function readingGrowth() {
  const [few, many] = [million / 10, million].map((rows) => read(fileOf(formats.plain, rows)));
  const timings = await agreed({ few, many }, Infinity, { ...brisk, patienceMs: 1000 });
  const details = `${written(timings.few)} to ${written(timings.many)}`;
  return { figure: timings.many.median / timings.few.median, details };
}

/** What the page gains by showing a file, plus the engine's peak, which the browser leaves out. */
async function bytesToShow(rows, model, format = formats.plain) {
  const bytes = async () => (await performance.measureUserAgentSpecificMemory()).bytes;
  const src = URL.createObjectURL(fileOf(format, rows));
  await stage.show(stage.linked());
  const before = await bytes();
  const engine = await window.DescentElements.createEngine();
  const columns = { xColumns: format.features, test: format.features && '20%' };
  let peak = 0;
  const watch = setInterval(() => (peak = Math.max(peak, engine.bytesInUse)));
  await stage.show(stage.linked(), {
    ...stage.propertiesOf(model),
    ...columns,
    src,
    scaling: 'standardize',
  });
  clearInterval(watch);
  return (await bytes()) - before + peak;
}

let measuredMemory;
/** Two rows share one measurement. */
const memoryRow = (describe) => async () => {
  if (!performance.measureUserAgentSpecificMemory) return { missing: 'no way to measure memory' };
  measuredMemory ??= [await bytesToShow(million / 10, huber), await bytesToShow(million, huber)];
  return describe(...measuredMemory);
};

const megabytes = (bytes) => `${figure(bytes / 1e6)}\u00a0MB`;

async function responsiveness(properties) {
  const elements = await stage.show(stage.linked());
  const from = performance.now();
  const longest = await stage.longestTask(async () => {
    Object.assign(elements[0], properties);
    await stage.allReady(elements);
    await stage.frameTime(() => {});
  });
  const { points, error } = elements[0].state;
  if (points.x.length !== million) throw new Error(error?.message ?? 'Points are missing.');
  return { figure: longest, details: `exact after ${duration(performance.now() - from)}` };
}

const dataFor = (model) => ({ ...stage.propertiesOf(model), data: pointsFor(model, million) });

async function lineDrag(model) {
  const [line] = await stage.show(stage.linked(), dataFor(model));
  const { move, release } = await stage.hold(line, 'shift-line');
  const frames = [];
  const intercepts = new Set();
  for (let frame = 0; frame < 21; frame++) {
    frames.push(await stage.frameTime(move));
    intercepts.add(line.b);
  }
  await release();
  if (intercepts.size < 10) throw new Error('The line did not follow the drag.');
  const timing = summarize(frames);
  return { figure: timing.median, details: written(timing) };
}

const worstRow = (work, against, target, some, measure) => {
  const measures = Object.entries(some).map(([name, one]) => [name, () => measure(one)]);
  return { work, against, target, measure: () => worstOf(Object.fromEntries(measures), target) };
};

const { plain, ...otherFormats } = formats;
const papa = 'Papa Parse with `dynamicTyping`';

export const rows = [
  {
    work: 'Memory of three elements on a file of 1,000,000 rows, `huber`, standardized',
    target: atMost(100, ' bytes a point'),
    measure: memoryRow((_, many) => ({ figure: many / million, details: megabytes(many) })),
  },
  {
    work: 'Memory of three elements on a file of 1,000,000 rows',
    against: '100,000 rows',
    target: atMost(15),
    measure: memoryRow((few, many) => ({
      figure: many / few,
      details: `${megabytes(few)} to ${megabytes(many)}`,
    })),
  },
  {
    work: 'Memory of three elements on a file of 200,000 rows, 10 features, `huber`, 20% held out',
    target: atMost(40, ' bytes a number'),
    async measure() {
      if (!performance.measureUserAgentSpecificMemory)
        return { missing: 'no way to measure memory' };
      const bytes = await bytesToShow(million / 5, huber, tenFeatures);
      return { figure: bytes / (11 * (million / 5)), details: megabytes(bytes) };
    },
  },
  {
    work: 'Longest task while three elements load 1,000,000 rows through `src`',
    target: atMost(50, ' ms'),
    measure: () => responsiveness({ src: URL.createObjectURL(fileOf(plain, million)) }),
  },
  worstRow(
    'Longest task while three elements take 1,000,000 points: worst loss or model',
    undefined,
    atMost(50, ' ms'),
    { mse, mae, huber, log, formula },
    (model) => responsiveness(dataFor(model)),
  ),
  worstRow(
    'A frame of dragging the line, three linked elements, 1,000,000 points: worst of 3 losses',
    undefined,
    atMost(16.7, ' ms'),
    { mse, huber, log },
    lineDrag,
  ),
  {
    work: '`readPoints`, 1,000,000 rows',
    against: papa,
    target: atLeast(2),
    measure: () => reading(plain),
  },
  worstRow(
    '`readPoints`, 1,000,000 rows: worst of 4 other files',
    papa,
    atLeast(2),
    otherFormats,
    reading,
  ),
  {
    work: '`readPoints`, 200,000 rows, 10 features',
    against: papa,
    target: atLeast(2),
    measure: () => reading(tenFeatures, million / 5),
  },
  {
    work: 'Time of `readPoints`, 1,000,000 rows',
    against: '100,000 rows',
    target: atMost(15),
    measure: readingGrowth,
  },
];
