// What a link may hold. It comes from a stranger, so only known elements and attributes pass.
import * as v from 'valibot';
import {
  activitySchema,
  attributesOf,
  hasDates,
  idAttributes,
  limits,
  partsOf,
  proseIn,
  tasksOf,
  viewsOf,
  type Activity,
  type Attributes,
  type FigureBlock,
} from './format.js';
import { markedIn } from './prose.js';

function isWebAddress(address: string): boolean {
  try {
    const { protocol, username, password } = new URL(address);
    return /^https?:$/.test(protocol) && !username && !password;
  } catch {
    return false;
  }
}

function checkAttributes(tag: string, given: Attributes = {}): void {
  const known = attributesOf(tag);
  for (const [name, value] of Object.entries(given)) {
    if (!known.includes(name)) throw new Error(`<${tag}> has no attribute “${name.slice(0, 40)}”`);
    if (name === 'src' && !isWebAddress(value))
      throw new Error('src must be an http or https address without a password');
    if (idAttributes.includes(name) && !/^[\w-]{1,40}$/.test(value))
      throw new Error(`${name} must be up to 40 letters, digits or dashes`);
  }
}

/** A step fetches nothing and links nothing. A semicolon would start a change that was never checked. */
function checkSteps(figure: FigureBlock): void {
  const parts = partsOf(figure);
  for (const [id, changes] of figure.steps?.flatMap(({ set = {} }) => Object.entries(set)) ?? []) {
    const part = parts.find(({ attributes }) => attributes.id === id);
    if (!part) throw new Error(`a step changes “${id.slice(0, 40)}”, which is not in its figure`);
    checkAttributes(part.tag, changes);
    for (const [name, value] of Object.entries(changes)) {
      if (['src', ...idAttributes].includes(name)) throw new Error(`a step may not change ${name}`);
      if (value.includes(';')) throw new Error('a value that a step sets may not have a semicolon');
    }
  }
}

function checkCounts({ blocks }: Activity): void {
  const views = viewsOf(blocks);
  const prose = proseIn(blocks);
  const dated = views.map((view) => (hasDates(view) && view.attributes.data) || '');
  const counts: [count: number, most: number, of: string][] = [
    [views.length + tasksOf(blocks).length, limits.elements, 'views and questions'],
    [dated.join('').split(',').length - 1, limits.datedPoints, 'points with dates'],
    [
      prose.flatMap(({ text, values }) => (values ? markedIn(text) : [])).length,
      limits.values,
      'live values',
    ],
  ];
  for (const [count, most, of] of counts)
    if (count > most) throw new Error(`it has more than ${most.toLocaleString('en')} ${of}`);
}

/** Checks untrusted JSON. Throws an error whose message completes "It cannot be shown: …". */
export function readActivity(json: unknown): Activity {
  const { success, output, issues } = v.safeParse(activitySchema, json, {
    abortEarly: true,
    message: 'it is missing, or of the wrong kind',
  });
  if (!success) {
    const path = v.getDotPath(issues[0])?.slice(0, 80) ?? 'the top';
    throw new Error(`at ${path}, ${issues[0].message}`);
  }
  checkCounts(output);
  for (const block of output.blocks) {
    if (block.type === 'task') checkAttributes('descent-task', block.attributes);
    if (block.type !== 'figure') continue;
    checkAttributes('descent-figure', block.attributes);
    for (const { tag, attributes } of partsOf(block)) checkAttributes(tag, attributes);
    checkSteps(block);
  }
  for (const { values = {} } of proseIn(output.blocks))
    for (const attributes of Object.values(values)) checkAttributes('descent-value', attributes);
  return output;
}
