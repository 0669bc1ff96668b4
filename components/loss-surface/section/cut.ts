import type { ParameterSet } from '../../engine/types.js';
import { span } from '../../plot/plane.js';
import type { View } from '../view.js';
import { perAxis, Section } from './section.js';
import { sliceDirection } from './sections.js';

/** A straight line through the current point, plotted against one axis of the view's section. */
export interface Cut {
  axis: 0 | 1;
  /** A section with one direction, which goes one unit along that axis, from where the axis is 0. */
  section: Section;
  lineAt(value: number): ParameterSet;
}

export function cutOf(view: View): Cut {
  const { snapshot, settings, section, domain, axes } = view;
  const { names, held, shown, hidden } = snapshot;
  const { directions } = section.basis;
  // The first parameter leads, even where the notation puts it second.
  const order =
    names.indexOf(axes[1].parameter!) < names.indexOf(axes[0].parameter!) &&
    !settings.axes &&
    names.length > 1
      ? ([1, 0] as const)
      : ([0, 1] as const);
  const usual = order.find((axis) => !axes[axis].isHeld) ?? order[0];
  const isGradient = settings.slice === 'gradient';
  const toward =
    (isGradient ? shown.scaledGradient : sliceDirection(snapshot, settings)) ?? directions[usual];
  const shadow = section.shadowOf(toward);
  const [first, second] = order;
  const reach = perAxis((axis) => Math.abs(shadow[axis]) / span(domain[axis]));
  const steeper = (isGradient ? reach[second] > reach[first] : !shadow[first]) ? second : first;
  // At a minimum the gradient has no direction.
  const hasWay = !!shadow[steeper] && toward.every(Number.isFinite);
  const axis = hasWay ? steeper : usual;
  const direction = hasWay ? toward.map((part) => part / shadow[axis]) : directions[axis];

  const others = names.filter((name, place) => !direction[place] && !held.includes(name));
  const isProfile =
    settings.others === 'best' && !hidden.best && direction.filter(Boolean).length === 1;
  const here = section.spotOf(shown.parameters)[axis];
  const line = new Section(snapshot, {
    origin: section.scaled(shown.parameters).map((value, place) => value - here * direction[place]),
    directions: [direction, names.map(() => 0)],
    axes: [],
    profiled: isProfile ? others : [],
    isWhole: false,
  });
  return { axis, section: line, lineAt: (value) => line.lineAt([value, 0]) };
}
