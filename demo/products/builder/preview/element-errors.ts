// An element's error speaks of attributes and ids, which a teacher has never seen.
import type { Messages, State } from '../../../../components/index.js';
import { labelOf } from '../fields/labels.js';

const unlinked = 'The figure that it belongs to is not there. Choose another, or press Undo.';

const rewordings: Partial<Record<keyof Messages, string>> = {
  'no-owner': unlinked,
  'link-loop': unlinked,
  'follower-setting':
    'A view has settings that clash with its figure’s. Remove it and add it again.',
  'curve-steps-by-step': 'Steps to converge cannot be drawn against the step. Change “Against”.',
  'curve-needs-polynomial': 'A curve against the degree needs the model “A polynomial”.',
  'curve-needs-penalty': 'A curve against λ needs a penalty on the weights.',
  'curve-needs-rate': 'A curve against the learning rate needs a method that has one.',
  'needs-data': 'A landscape has no points to draw: remove the view “Points and line”.',
};

/** The same error in the words of the form. */
export function reword({ code, message }: NonNullable<State['error']>): string {
  return (
    rewordings[code as keyof Messages] ??
    message.replace(/^([a-z-]+)="(.*?)"/, (_, name: string, value: string) => {
      return `${labelOf(name)}: “${value}”`;
    })
  );
}
