export const lazyPath = '/lazy/descent-elements.js';

export const lazyTag = (origin = '') =>
  `<script type="module" src="${origin}${lazyPath}"></script>`;

/** The first figure of the README. */
export const readmeFigure = `<descent-figure>
  <fit-line data="1,1.5 2,3.5 3,3.5 4,5.5" w="1" b="0" editable></fit-line>
  <loss-surface></loss-surface>
  <descent-player rate="0.05"></descent-player>
</descent-figure>`;

/** The path of each script that a page asks for from now on. */
export function scriptsOf(page) {
  const paths = [];
  page.on('request', (request) => {
    if (request.resourceType() === 'script') paths.push(new URL(request.url()).pathname);
  });
  return paths;
}

/** Resolves once each element in the page is defined and ready. */
export const allReady = (page) =>
  page.evaluate(async () => {
    const all = [...document.querySelectorAll('*')].filter((it) => it.localName.includes('-'));
    await Promise.all(all.map((it) => customElements.whenDefined(it.localName)));
    await Promise.all(all.map((it) => it.ready));
  });
