import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export const isRoot = process.getuid?.() === 0;

const onPath = (names) =>
  names
    .flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((dir) => join(dir, name)))
    .find((path) => existsSync(path));

const canUseApt = () => isRoot && !!onPath(['apt-get']);

/** A program on the PATH. Where it is missing and we are root on Debian, its package is installed. */
export function findProgram(names, debianPackages) {
  if (!onPath(names) && canUseApt()) {
    const options = {
      stdio: 'inherit',
      env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    };
    execFileSync('apt-get', ['update', '-qq'], options);
    execFileSync('apt-get', ['install', '-y', '-qq', ...debianPackages], options);
  }
  return onPath(names);
}

/** Chrome or Chromium: the one in CHROME_PATH, one on the PATH, or a fresh install. */
export async function findChromium() {
  const names = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];
  const found = process.env.CHROME_PATH ?? findProgram(names, ['chromium']);
  if (found) return found;
  const { chromium } = await import('playwright-core');
  if (!existsSync(chromium.executablePath())) {
    execFileSync('npx', ['playwright-core', 'install', 'chromium'], { stdio: 'inherit' });
  }
  return chromium.executablePath();
}

/** Firefox, or `undefined` where there is none and none can be installed. */
export const findFirefox = () =>
  process.env.FIREFOX_PATH ?? findProgram(['firefox-esr', 'firefox'], ['firefox-esr']);

export const chromiumFlags = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-quic',
  '--disable-sync',
  '--no-first-run',
  // Chromium refuses to start as root with its sandbox on.
  ...(isRoot ? ['--no-sandbox'] : []),
];

export async function launchChromium(options = {}) {
  const { chromium } = await import('playwright-core');
  return chromium.launch({ executablePath: await findChromium(), args: chromiumFlags, ...options });
}
