// Puts each figure's own HTML under it, so that what is copied is what the reader saw.
import { csvParse } from 'd3-dsv';

const panel = `<summary>This figure’s HTML</summary>
  <pre tabindex="0"><code></code></pre>
  <p>
    It needs one file beside your page:
    <a href="descent-elements.js" download>download descent-elements.js</a>.
  </p>
  <button type="button" disabled>Copy</button> <span role="status"></span>
  <a class="to-builder" href="builder.html">Open in the builder</a>`;

/** The site's files do not go along with a snippet, so it holds their two columns as a table. */
async function holdData(element: Element): Promise<void> {
  const [src, ...columns] = ['src', 'x-column', 'y-column'].map((name) => {
    const value = element.getAttribute(name)!;
    element.removeAttribute(name);
    return value;
  });
  const response = await fetch(src);
  if (!response.ok) throw new Error(`${src} could not be loaded.`);
  const records = csvParse(await response.text());
  const indent = /[ ]*$/.exec(element.previousSibling!.textContent!)![0];
  const make = (tag: string, ...children: (Node | string)[]) => {
    const made = element.ownerDocument.createElement(tag);
    made.append(...children);
    return made;
  };
  const row = (tag: string, cells: string[]) => [
    `\n${indent}    `,
    make('tr', ...cells.map((cell) => make(tag, cell))),
  ];
  const rows = records.flatMap((record) =>
    row(
      'td',
      columns.map((name) => record[name]),
    ),
  );
  const table = make('table', ...row('th', columns), ...rows, `\n${indent}  `);
  element.append(`\n${indent}  `, table, `\n${indent}`);
}

/** The elements add no attributes or children, so the live markup is still what was written. */
async function snippetOf(figure: Element): Promise<string> {
  // A template's content is inert: its copies of the elements compute nothing.
  const copy = document.createElement('template');
  copy.innerHTML = figure.outerHTML;
  await Promise.all([...copy.content.querySelectorAll('[src]')].map(holdData));
  for (const name of ['id', 'class', 'data-title'])
    copy.content.firstElementChild!.removeAttribute(name);
  const lines = copy.innerHTML
    .replace(/(?<!show)=""/g, '')
    // ASCII reads the same in whatever encoding the snippet is saved.
    .replace(/\P{ASCII}/gu, (sign) => `&#${sign.codePointAt(0)};`)
    .split('\n')
    .filter((line) => line.trim());
  const margin = new RegExp(`^ {0,${lines.at(-1)!.search(/\S/)}}`);
  const body = lines.map((line) => line.replace(margin, ''));
  return ['<script src="descent-elements.js"></script>', ...body].join('\n');
}

for (const figure of document.querySelectorAll('descent-figure[data-title]')) {
  const details = document.createElement('details');
  details.className = `snippet ${figure.className}`;
  details.innerHTML = panel;
  const code = details.querySelector('code')!;
  const button = details.querySelector('button')!;
  const status = details.querySelector('[role=status]')!;
  snippetOf(figure).then(
    (snippet) => {
      code.textContent = snippet;
      button.disabled = false;
    },
    () => (status.textContent = 'The figure’s data could not be loaded. Reload to try again.'),
  );
  details.querySelector<HTMLAnchorElement>('.to-builder')!.search = `figure=${figure.id}`;
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(code.textContent);
      status.textContent = 'Copied.';
    } catch {
      getSelection()?.selectAllChildren(code);
      status.textContent = 'The browser would not copy it, so it is selected for you.';
    }
  };
  figure.after(details);
}
