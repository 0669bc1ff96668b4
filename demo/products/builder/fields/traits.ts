// What the engine's tables say of a view's model, loss and optimizer.
import type { LossName, Optimizer } from '../../../../components/index.js';
import type { Attributes } from '../../activity/format.js';

type Engine = typeof DescentElements;

export const modelOf = ({ model }: Attributes) => DescentElements.modelTraits(model);

// A link may hold a name that the engine lacks.
export const lossOf = (attributes: Attributes): Partial<ReturnType<Engine['lossTraits']>> =>
  DescentElements.lossTraits((attributes.loss ?? modelOf(attributes).loss) as LossName) ?? {};

export const optimizerOf = ({
  optimizer = DescentElements.defaults.optimizer,
}: Attributes): Partial<ReturnType<Engine['optimizerTraits']>> =>
  DescentElements.optimizerTraits(optimizer as Optimizer) ?? {};

export const hasPoints = ({ landscape }: Attributes): boolean => !landscape;
export const isFormula = (attributes: Attributes): boolean => !!modelOf(attributes).formula;
export const hasPenalty = ({ penalty = 'none' }: Attributes): boolean =>
  !['none', ''].includes(penalty);

/** The form asks about a hundred times at each keystroke, and an element is slow to make. */
const known = new Map<string, unknown>();

/** What an element makes of an attribute's text, or takes where there is none. */
export function propertyOf(tag: string, name: string, text?: string): unknown {
  const key = JSON.stringify([tag, name, text]);
  if (!known.has(key)) {
    const element = document.createElement(tag);
    if (text !== undefined) element.setAttribute(name, text);
    const property = name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
    known.set(key, Reflect.get(element, property));
  }
  return known.get(key);
}
