// Starts JupyterLab or WordPress on loopback as the tests do, to try by hand. Ctrl+C discards it.
import { cpSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { startJupyter } from './support/jupyter.js';
import { setup } from './support/packages.js';
import { password, startWordPress } from './support/wordpress.js';

const hosts = {
  async notebook() {
    const lab = await startJupyter();
    cpSync('hosts/notebook/race.ipynb', join(lab.folder, 'race.ipynb'));
    console.log(`Open ${lab.addressOf('race.ipynb')}\nIts files are in ${lab.folder}`);
    return lab;
  },
  async wordpress() {
    const site = await startWordPress();
    console.log(`Log in at ${site.url}/wp-admin/ as administrator or author, with ${password}`);
    console.log(`The plugin to upload is ${resolve('dist/hosts/descent-elements-wordpress.zip')}`);
    return site;
  },
};

const start = hosts[process.argv[2]];
if (!start) throw new Error(`Name one of: ${Object.keys(hosts).join(', ')}.`);
await setup();
const { stop } = await start();
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, stop);
