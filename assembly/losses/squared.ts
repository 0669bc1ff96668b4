import { add, LANES, mulAdd, read, splat, sub, write } from '../lanes';
import { keptFrom, Pass, report } from '../loss';

/** e² */
export const squared: Pass = (s, x, y, count, w, b, weight) => {
  const ws = splat(w),
    bs = splat(b);
  let loss = splat(0),
    dw = loss,
    db = loss;
  for (let i = 0; i < count; i += LANES) {
    const xs = read(x, i);
    const error = sub(mulAdd(ws, xs, bs), read(y, i));
    loss = mulAdd(error, error, loss);
    dw = mulAdd(error, xs, dw);
    db = add(error, db);
  }
  report(s, weight, loss, add(dw, dw), add(db, db));
  for (let i = keptFrom(s, count); i < count; i += LANES) {
    const error = sub(mulAdd(ws, read(x, i), bs), read(y, i));
    write(x, i, add(error, error));
  }
};
