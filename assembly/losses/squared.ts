import { add, LANES, mulAdd, read, splat, sub, write } from '../lanes';
import { Pass, report } from '../loss';
import { KEEPS_SLOPES } from '../state';

/** e² */
export const squared: Pass = (s, x, y, count, w, b, weight) => {
  const keepsSlopes = s[KEEPS_SLOPES] != 0;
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
    if (keepsSlopes) write(x, i, add(error, error));
  }
  report(s, weight, loss, add(dw, dw), add(db, db));
};
