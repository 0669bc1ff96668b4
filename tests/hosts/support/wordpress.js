// A new WordPress site on MariaDB and PHP's own server, with an administrator and an Author.
import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { folderWith, remove, run, write } from '../../support/project.js';
import { wordPress } from './packages.js';
import { answers, freePort, start } from './programs.js';

export const password = 'only-for-this-test';

const configuration = (constants) => `<?php
${Object.entries(constants)
  .map(([name, value]) => `define('${name}', ${JSON.stringify(value)});`)
  .join('\n')}
$table_prefix = 'wp_';
defined('ABSPATH') || define('ABSPATH', __DIR__ . '/');
require_once ABSPATH . 'wp-settings.php';
`;

async function startDatabase(folder, socket) {
  const options = ['--no-defaults', `--datadir=${folder}/data`, '--innodb-log-file-size=4M'];
  await run(folder, 'mkdir', 'data');
  // With no accounts to check, it needs no system tables. Only this user can reach its socket.
  const access = ['--skip-networking', '--skip-grant-tables', `--user=${userInfo().username}`];
  const command = ['/usr/sbin/mariadbd', ...options, ...access, `--socket=${socket}`];
  return start(command, () => existsSync(socket));
}

export async function startWordPress() {
  const folder = folderWith();
  const [root, socket, log] = ['share/wordpress', 'socket', 'log'].map((it) => join(folder, it));
  const url = `http://127.0.0.1:${await freePort()}`;
  const stops = [() => remove(folder)];
  const stop = async () => {
    for (const each of stops) await each();
  };
  try {
    cpSync(join(await wordPress(), 'usr/share'), join(folder, 'share'), {
      recursive: true,
      verbatimSymlinks: true,
    });
    // It is a link into /etc.
    rmSync(join(root, '.htaccess'));
    write(root, {
      'wp-config.php': configuration({
        DB_NAME: 'wordpress',
        DB_USER: 'wordpress',
        DB_PASSWORD: '',
        DB_HOST: `localhost:${socket}`,
        DB_CHARSET: 'utf8mb4',
        WP_HOME: url,
        WP_SITEURL: url,
        WP_DEBUG: true,
        WP_DEBUG_DISPLAY: false,
        WP_DEBUG_LOG: log,
        WP_HTTP_BLOCK_EXTERNAL: true,
        DISABLE_WP_CRON: true,
        AUTOMATIC_UPDATER_DISABLED: true,
        FS_METHOD: 'direct',
      }),
    });
    stops.unshift(await startDatabase(folder, socket));
    await run(root, 'php', join(import.meta.dirname, 'install-wordpress.php'), socket, password);
    const server = ['php', '-d', 'opcache.enable_cli=1', '-S', new URL(url).host];
    stops.unshift(await start(server, () => answers(`${url}/readme.html`), { cwd: root }));
  } catch (thrown) {
    await stop();
    throw thrown;
  }
  /** PHP's warnings and errors so far. */
  const logged = () => (existsSync(log) ? readFileSync(log, 'utf8').split('\n') : []);
  return { url, logged, stop };
}
