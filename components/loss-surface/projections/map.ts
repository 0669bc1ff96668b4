import { layOutAxes } from '../../plot/axes.js';
import type { Size } from '../../plot/viewport.js';
import { Memo } from '../../scene/memo.js';
import type { Domain, View } from '../view.js';
import { equalScaleDomain, flatProjection, type Projection } from './projection.js';

/** The contour map. It is laid out again only when its axes change. */
export function cachedMap(): typeof mapProjection {
  const memo = new Memo<Projection>();
  return (view, size) => {
    const { domain, axes, settings, numbers } = view;
    const perAxis = axes.flatMap((name) => [name, view.title(name), ...domain[name]]);
    return memo.get([size, numbers, settings.equalScale, domain.shear, ...perAxis], () =>
      mapProjection(view, size),
    );
  };
}

function mapProjection(view: View, size: Size): Projection {
  const layOut = (domain: Domain) => {
    const [x, y] = view.axes.map((name) => ({ range: domain[name], title: view.title(name) }));
    return layOutAxes(size, x, y, view.numbers);
  };
  let { domain } = view;
  let { plane, frame } = layOut(domain);
  // Other ranges may bring wider labels, and so another size.
  for (let pass = 0; pass < 2 && view.settings.equalScale; pass++) {
    domain = equalScaleDomain(view, plane.width, plane.height);
    ({ plane, frame } = layOut(domain));
  }
  return flatProjection(view, domain, plane, frame);
}
