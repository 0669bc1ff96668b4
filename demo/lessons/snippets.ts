// Puts each figure's own HTML under it, so that what is copied is what the reader saw.

const wrapper =
  '<div style="display: grid; gap: 1.5rem; grid-template-columns: repeat(auto-fit, minmax(min(100%, 19rem), 1fr))">';

/** The elements add no attributes or children, so the live markup is still what was written. */
function snippetOf(elements: Element): string {
  const lines = elements.innerHTML
    .replace(/(?<!show)=""/g, '')
    .split('\n')
    .filter((line) => line.trim());
  const indent = lines[0].search(/\S/);
  const body = lines.map((line) => `  ${line.slice(indent)}`);
  return ['<script src="descent-elements.js"></script>', wrapper, ...body, '</div>'].join('\n');
}

const template = document.querySelector<HTMLTemplateElement>('#snippet')!;

for (const figure of document.querySelectorAll('figure[id]')) {
  const details = template.content.firstElementChild!.cloneNode(true) as HTMLElement;
  const code = details.querySelector('code')!;
  const status = details.querySelector('[role=status]')!;
  code.textContent = snippetOf(figure.querySelector('.elements')!);
  details.querySelector('a')!.search = `figure=${figure.id}`;
  details.querySelector('button')!.onclick = async () => {
    try {
      await navigator.clipboard.writeText(code.textContent);
      status.textContent = 'Copied.';
    } catch {
      getSelection()?.selectAllChildren(code);
      status.textContent = 'The browser would not copy it, so it is selected for you.';
    }
  };
  figure.querySelector('figcaption')!.append(details);
}
