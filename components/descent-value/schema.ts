import * as types from '../scene/attribute-types.js';

export const valueSchema = {
  for: types.text,
  of: types.text,
  digits: types.whole(1, 15),
  scrub: types.flag,
};
