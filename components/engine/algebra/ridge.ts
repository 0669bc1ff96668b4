// Ridge shares a weight among columns that repeat each other so that its penalty is least. Where
// they are large, a search cannot feel that for their rounding.
import { dot } from './svd.js';
import { Triangle } from './triangle.js';

type Vector = readonly number[];

/**
 * For each column that follows from earlier ones, the change that trades it for them. Singular vectors
 * would mix these, and the rounding of a small column's weight would swamp a large one's.
 */
function tradesIn(triangle: Triangle, places: Vector): Vector[] {
  const { rows } = triangle;
  const kept: number[] = [];
  return places.flatMap((_, column) => {
    const part = Triangle.of(rows.map((row) => [...kept, column].map((j) => row[j])));
    const rounding = 1e-13 * triangle.length(column);
    if (part.length(kept.length, kept.length) > rounding) return (kept.push(column), []);
    const amounts = part.solve();
    const amountOf = (j: number, amount = amounts[kept.indexOf(j)]) =>
      Math.abs(amount) * triangle.length(j) > 1e4 * rounding ? amount : -(j === column);
    return [places.map((_, j) => amountOf(j))];
  });
}

/** The values with the same predictions and the least penalty. `places` are those of the triangle's columns. */
export function evenedOut(
  triangle: Triangle,
  places: Vector,
  values: Vector,
  lambdas: Vector,
): Vector {
  const trades = tradesIn(triangle, places);
  const rows = places.map((place, j) => [...trades.map((trade) => trade[j]), -values[place]]);
  const amounts = Triangle.of(rows.filter((_, j) => lambdas[places[j]])).solve();
  const even = [...values];
  places.forEach((place, j) => (even[place] += dot(amounts, rows[j])));
  return even;
}
