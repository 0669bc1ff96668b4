// Everything that the tests of the hosts install. As their global set-up, it does so before any starts.
import { findChromium } from '../../support/browsers.js';
import { fromCondaForge, installFromDebian, unpackFromDebian } from './programs.js';

export const python = () =>
  fromCondaForge([
    'python=3.12',
    'jupyterlab=4.6',
    'anywidget=0.11',
    'numpy=2',
    'pandas=3',
    'pip',
    'pytest=9',
    'ruff=0.16',
    'mypy=1',
  ]);

export const quarto = () => fromCondaForge(['quarto=1.9']);

export const wordPress = () =>
  unpackFromDebian(['wordpress', 'wordpress-theme-twentytwentythree', 'libjs-underscore']);

export async function setup() {
  await findChromium();
  const php = ['php-cli', 'php-mysql', 'php-xml', 'php-codesniffer'];
  await installFromDebian([...php, 'mariadb-server-core', 'jekyll', 'mkdocs']);
  for (const install of [wordPress, python, quarto]) await install();
}
