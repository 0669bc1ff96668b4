// homework.js, which follows the markup of a file or a snippet. A page may hold several snippets.
import { startHomework } from './homework.js';

for (const container of document.querySelectorAll<HTMLElement>('[data-activity]')) {
  const attributes = Array.from(container.attributes, ({ name, value }) => [name, value]);
  container.removeAttribute('data-activity');
  startHomework(container, Object.fromEntries(attributes));
}
