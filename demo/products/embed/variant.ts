// The variant that a student gets. Marks depend on it, so what it gives must never change.

/** One spelling of a name or id, whatever the keyboard, the capitals and the spaces. */
export const variantOf = (student: string): string =>
  student
    .replace(/\p{Cf}/gu, '')
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .trim();

/** Stands for the student's variant in markup that is written before the student is known. */
export const anyStudent = 'student';

/** Returns a function that gives the problems under `roots` one student's data, as often as it is called. */
export function variantSetter(roots: Element[]): (student: string) => void {
  const selector = `[variant^=${anyStudent}]`;
  const owners = roots
    .flatMap((root) => [
      ...(root.matches(selector) ? [root] : []),
      ...root.querySelectorAll(selector),
    ])
    .map((owner) => ({ owner, own: owner.getAttribute('variant')!.slice(anyStudent.length) }));
  return (student) => {
    for (const { owner, own } of owners) owner.setAttribute('variant', variantOf(student) + own);
  };
}
