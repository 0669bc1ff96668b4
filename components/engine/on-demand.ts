// Code that a page fetches only once something uses it.
import { loadingText } from '../text/en/loading.js';
import { errorsFrom } from '../text/error.js';

/** `() => import(…)`. In the one-file script, where nothing is fetched, the promise has its `module` at once. */
export type Load<Module = unknown> = () => Promise<Module> & { module?: Module };

const modules = new Map<Load, unknown>();

/** Breaks off work that can be done again once `arrival` resolves. It is no failure. */
export class NotLoaded extends Error {
  constructor(readonly arrival: Promise<unknown>) {
    super('The code for this is not loaded yet.');
  }
}

/** Fetches these modules, all at once. Returns nothing if they are here. */
export function fetchCode(...loads: Load[]): Promise<unknown> | undefined {
  const arrivals = loads.flatMap((load) => {
    if (modules.has(load)) return [];
    const arrival = load();
    if (arrival.module) modules.set(load, arrival.module);
    return arrival.module ? [] : arrival.then((module) => modules.set(load, module));
  });
  if (!arrivals.length) return;
  return Promise.all(arrivals).catch((cause: unknown) => {
    throw errorsFrom(loadingText)('code-unavailable', { cause: String(cause) });
  });
}

/** A module, once it has come. */
export async function fetched<Module>(load: Load<Module>): Promise<Module> {
  await fetchCode(load);
  return need(load);
}

/** A module, or else `NotLoaded` is thrown. A `Work` and a figure's drawing wait for it, and start again. */
export function need<Module>(load: Load<Module>): Module {
  const arrival = modules.has(load) ? undefined : fetchCode(load);
  if (arrival) throw new NotLoaded(arrival);
  return modules.get(load) as Module;
}
