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
