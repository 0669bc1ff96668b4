import { csvFormat } from 'd3-dsv';
import { download } from '../../components/data/download.js';
import type { Name } from './cases.js';
import type { Session } from './session.js';

const asJson = ({ state, tick, loadTimes, results }: Session): string =>
  JSON.stringify(
    {
      date: new Date(),
      browser: navigator.userAgent,
      cores: navigator.hardwareConcurrency,
      unit: 'ms',
      ...{ complete: state === 'finished', tick, loadTimes, results },
    },
    null,
    1,
  );

/** One row for each contender in each race. */
const asCsv = ({ results }: Session): string =>
  csvFormat(
    results.flatMap(({ group, work, size, visits, timings, gaps, agrees }) =>
      Object.entries(timings).map(([contender, { median, low, high, batch, rounds }]) => ({
        ...{ group, work, size, visits, contender },
        ...{ median_ms: median, lower_quartile_ms: low, upper_quartile_ms: high },
        ...{ batch, rounds: rounds.length, gap: gaps[contender as Name], agrees },
      })),
    ),
  );

const formats = {
  JSON: [asJson, 'application/json'],
  CSV: [asCsv, 'text/csv'],
} as const;

export function downloadResults(session: Session, format: keyof typeof formats): void {
  const [write, type] = formats[format];
  void download(new Blob([write(session)], { type }), `benchmark.${format.toLowerCase()}`);
}
