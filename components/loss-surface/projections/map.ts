import { layOutAxes } from '../../plot/axes.js';
import type { Size } from '../../plot/viewport.js';
import { Memo } from '../../scene/memo.js';
import { perAxis, type Domain } from '../section/section.js';
import type { View } from '../view.js';
import { equalScaleDomain, flatProjection, hasEqualScale, type Projection } from './projection.js';

/** The contour map. It is laid out again only when its axes change. */
export function cachedMap(): (view: View, size: Size) => Projection {
  const memo = new Memo<ReturnType<typeof layOutMap>>();
  return (view, size) => {
    const titles = view.axes.map(({ title }) => title);
    const inputs = [size, view.numbers, hasEqualScale(view), ...titles, ...view.domain.flat()];
    const { domain, plane, frame } = memo.get(inputs, () => layOutMap(view, size));
    return flatProjection(view, domain, plane, frame);
  };
}

function layOutMap(view: View, size: Size) {
  const layOut = (domain: Domain) => {
    const [x, y] = perAxis((axis) => ({ range: domain[axis], title: view.axes[axis].title }));
    return { ...layOutAxes(size, x, y, view.numbers), domain };
  };
  let map = layOut(view.domain);
  // Other ranges may bring wider labels, and so another size.
  for (let pass = 0; pass < 2 && hasEqualScale(view); pass++)
    map = layOut(equalScaleDomain(view, map.plane.width, map.plane.height));
  return map;
}
