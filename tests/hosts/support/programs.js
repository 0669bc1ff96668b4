// Finds, installs and starts the real programs. What is fetched is kept outside the checkout.
import { spawn, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { isRoot } from '../../support/browsers.js';
import { run } from '../../support/project.js';

const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'descent-elements');

const has = (program) => !spawnSync(program, ['--version']).error;

/** A folder that `fill` makes once for each list of packages. One that was cut short is made again. */
async function cached(kind, packages, fill) {
  const key = createHash('sha256').update(packages.join()).digest('hex').slice(0, 8);
  const folder = join(cache, `${kind}-${key}`);
  const mark = join(folder, '.complete');
  if (existsSync(mark)) return folder;
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(cache, { recursive: true });
  await fill(folder);
  writeFileSync(mark, packages.join('\n'));
  return folder;
}

/** The folder of a conda environment with these packages. */
export const fromCondaForge = (packages) =>
  cached('conda', packages, (folder) => {
    if (!has('micromamba')) {
      throw new Error(`Put micromamba on the PATH, to install: ${packages.join(', ')}.`);
    }
    const channel = ['--override-channels', '--channel', 'conda-forge'];
    return run(cache, 'micromamba', 'create', '--yes', '--prefix', folder, ...channel, ...packages);
  });

function demandApt(packages) {
  if (!has('apt-get')) throw new Error(`There is no apt-get, to install: ${packages.join(', ')}.`);
}

const apt = (cwd, ...args) =>
  run(cwd, 'env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '--yes', '--quiet', ...args);

const isInstalled = (name) =>
  `${spawnSync('dpkg-query', ['--show', '--showformat=${db:Status-Status}', name]).stdout}` ===
  'installed';

export async function installFromDebian(packages) {
  const missing = packages.filter((name) => !isInstalled(name));
  if (!missing.length) return;
  demandApt(missing);
  const command = ['install', '--no-install-recommends', ...missing];
  if (!isRoot) throw new Error(`Run this first: sudo apt-get ${command.join(' ')}`);
  await apt('.', 'update');
  await apt('.', ...command);
}

/** A folder with the files of Debian packages whose installing would bring a web server with it. */
export const unpackFromDebian = (packages) =>
  cached('debian', packages, async (folder) => {
    demandApt(packages);
    mkdirSync(folder);
    if (isRoot) await apt(folder, 'update');
    await apt(folder, 'download', ...packages);
    await run(folder, 'sh', '-ec', 'for it in *.deb; do dpkg-deb -x "$it" .; rm "$it"; done');
  });

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Starts a server and waits until `isUp` says so. Resolves to the function that stops it. */
export async function start([program, ...args], isUp, options) {
  const child = spawn(program, args, options);
  let log = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (log += text));
  const ended = once(child, 'exit');
  const stop = () => (child.kill(), ended);
  const deadline = Date.now() + 120_000;
  while (!(await isUp())) {
    if (child.exitCode !== null || Date.now() > deadline) {
      await stop();
      throw new Error(`${program} did not start:\n${log}`);
    }
    await Promise.race([setTimeout(200), ended]);
  }
  return stop;
}

export const answers = (url) => fetch(url).then(Boolean, () => false);
