// Text with live values. `[[name]]` is one only where `values` has that name; all else stays text.
import type { Attributes, Prose } from './format.js';

const marker = /\[\[([^[\]\n]+)\]\]/g;

/** The names between double brackets, live or not. */
export const markedIn = (text: string): string[] =>
  Array.from(text.matchAll(marker), ([, name]) => name);

/** A line of the prose as its stretches of text and the attributes of its live values, in order. */
export const piecesOf = (line: string, { values = {} }: Prose): (string | Attributes)[] =>
  line
    .split(marker)
    .map((part, index) => {
      if (index % 2 === 0) return part;
      return Object.hasOwn(values, part) ? values[part] : `[[${part}]]`;
    })
    .filter(Boolean);

/** A value is named after its quantity. Two of one quantity are told apart as `loss` and `loss #2`. */
export function freeName(quantity: string, isTaken: (name: string) => boolean): string {
  let name = quantity;
  for (let count = 2; isTaken(name); count++) name = `${quantity} #${count}`;
  return name;
}

export const quantityIn = (name: string): string => name.replace(/ #\d+$/, '').trim();
