// Projects outside the checkout that use the built package, as a user's would.
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';

export const checkout = resolve(import.meta.dirname, '../..');

/** A temporary folder that holds these files. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'descent-elements-'));
  write(folder, files);
  return folder;
}

export function write(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

export const remove = (folder) => folder && rmSync(folder, { recursive: true, force: true });

/** Runs a program and resolves to what it printed, which a failure also quotes. */
export async function run(cwd, program, ...args) {
  // Vitest's NODE_ENV would make a bundler build for tests, not for production.
  const env = { ...process.env, NODE_ENV: undefined };
  try {
    return (await promisify(execFile)(program, args, { cwd, env })).stdout;
  } catch (cause) {
    throw new Error(`${cause.message}\n${cause.stdout}`, { cause });
  }
}

/** Packs what is already built, and resolves to the tarball's path. */
export async function pack(folder) {
  const flags = ['--ignore-scripts', '--silent', '--pack-destination', folder];
  return join(folder, (await run(checkout, 'npm', 'pack', ...flags)).trim());
}

export const install = (folder, ...packages) =>
  run(folder, 'npm', 'install', '--prefer-offline', '--no-audit', ...packages);
