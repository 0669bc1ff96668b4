import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { findProgram } from './browsers.js';

const installed = '/usr/share/wordpress';
const cache = resolve('node_modules/.cache/wordpress');

/** Debian's package is unpacked rather than installed, which would bring a web server with it. */
function findSource() {
  if (existsSync(installed)) return installed;
  if (!existsSync(join(cache, installed))) {
    if (!findProgram(['dpkg-deb'], ['dpkg'])) return;
    mkdirSync(cache, { recursive: true });
    const unpack = 'apt-get download -qq wordpress && dpkg-deb -x wordpress_*.deb .';
    execFileSync('sh', ['-c', unpack], { cwd: cache, stdio: 'pipe' });
  }
  return join(cache, installed);
}

/** What WordPress makes of a classic post by a role; or `undefined` where it cannot be had. */
export function findWordPress() {
  const php = findProgram(['php'], ['php-cli']);
  const source = php && findSource();
  if (!source) return;
  const script = join(import.meta.dirname, 'wordpress.php');
  return (post, role) =>
    execFileSync(php, [script, source, role], { input: post, encoding: 'utf8' });
}
