import { readdirSync, readFileSync } from 'node:fs';
import { zipSync } from 'fflate';

const reveal = 'node_modules/reveal.js';
const fonts = 'theme/fonts/source-sans-pro';

/** reveal.js for `slides.html`, and the whole deck as a zip that works from disk, by their paths in the site. */
export function deckFiles() {
  const fontFiles = readdirSync(`${reveal}/dist/${fonts}`)
    // Every browser that runs the figures takes WOFF.
    .filter((name) => !/\.(eot|ttf)$/.test(name))
    .map((name) => `${fonts}/${name}`);
  const library = Object.fromEntries([
    ['reveal/LICENSE', readFileSync(`${reveal}/LICENSE`)],
    ...['reveal.js', 'reveal.css', 'theme/white.css', 'theme/black.css', ...fontFiles].map(
      (name) => [`reveal/${name}`, readFileSync(`${reveal}/dist/${name}`)],
    ),
  ]);
  // As it was written, since a lecturer will edit it.
  const source = readFileSync('demo/slides.html', 'utf8').replace(/\s+vite-ignore/g, '');
  const deck = {
    'slides.html': Buffer.from(source),
    'descent-elements.js': readFileSync('dist/descent-elements.js'),
    ...library,
  };
  return { ...library, 'slides.zip': zipSync(deck) };
}
