import { toDom, tree } from '../activity/tree.js';
import { wordsFor } from '../scorm/text.js';
import { variantOf, variantSetter } from './variant.js';

/** The most that an LMS allows in an id. */
const longestName = 255;

/** Not a form, which a sandboxed frame may not submit, and which would offer the name to the browser to keep. */
function nameField(lang: string, typed: (name: string) => void): HTMLElement {
  const words = wordsFor(lang);
  const style = 'font: inherit; padding: 0.3em 0.6em; max-width: 100%; box-sizing: border-box';
  const box = toDom(
    tree('div', { class: 'descent-student' }, [
      tree('p', {}, [words.askName]),
      tree('p', { style: 'display: flex; flex-wrap: wrap; gap: 0.5em; align-items: end' }, [
        tree('label', { style: 'display: grid; gap: 0.2em' }, [
          words.name,
          tree('input', {
            type: 'text',
            autocomplete: 'off',
            spellcheck: 'false',
            maxlength: `${longestName}`,
            style,
          }),
        ]),
        tree('button', { type: 'button', style }, [words.start]),
      ]),
    ]),
  );
  const field = box.querySelector('input')!;
  const submit = () => (variantOf(field.value) ? typed(field.value.trim()) : field.focus());
  box.querySelector('button')!.addEventListener('click', submit);
  field.addEventListener(
    'keydown',
    ({ key, isComposing }) => key === 'Enter' && !isComposing && submit(),
  );
  return box;
}

/**
 * Gives an activity one student's data, and calls back once it is on show. Without an `id`, all but
 * the title waits for the student to type a name.
 */
export function personalize(
  container: HTMLElement,
  id: string | undefined,
  shown: (student: string) => void,
): void {
  const lang = container.closest<HTMLElement>('[lang]')?.lang ?? 'en';
  const parts = [...container.children].filter((part) => !part.matches('script'));
  const content = parts.slice(+/^H\d$/.test(parts[0]?.tagName));
  const setVariant = variantSetter(content);
  if (id && variantOf(id)) {
    setVariant(id);
    return shown(id);
  }
  const field = nameField(lang, (name) => {
    const note = toDom(
      tree('p', { tabindex: '-1', style: 'outline: 0' }, [wordsFor(lang).dataOf(name)]),
    );
    setVariant(name);
    field.replaceWith(note, ...content);
    note.focus({ preventScroll: true });
    shown(name);
  });
  for (const part of content) part.remove();
  container.append(field);
}
