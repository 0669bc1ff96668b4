import { layOutAxes } from '../../plot/axes.js';
import type { Size } from '../../plot/viewport.js';
import type { Domain, View } from '../view.js';
import { equalScaleDomain, flatProjection, type Projection } from './projection.js';

/** The contour map. */
export function mapProjection(view: View, size: Size): Projection {
  const layOut = (domain: Domain) => {
    const [x, y] = view.axes.map((name) => ({ range: domain[name], title: view.title(name) }));
    return layOutAxes(size, x, y, view.numbers);
  };
  let { domain } = view;
  let { plane, frame } = layOut(domain);
  // Other ranges may bring wider labels, and so another size.
  for (let pass = 0; pass < 2 && view.settings.get('equalScale'); pass++) {
    domain = equalScaleDomain(view, plane.width, plane.height);
    ({ plane, frame } = layOut(domain));
  }
  return flatProjection(view, domain, plane, frame);
}
