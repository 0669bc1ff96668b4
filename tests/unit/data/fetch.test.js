import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, afterEach, beforeAll, expect, it, vi } from 'vitest';
import { fetchFile } from '../../../components/data/index.ts';

const MEGABYTE = Buffer.alloc(1e6, '1,2\n');
let sent = 0;

const ROUTES = {
  '/data.csv': (response) => response.end(MEGABYTE),
  '/broken': (response) => response.writeHead(500).end(),
  '/refused': (response) => response.destroy(),
  '/cut': (response) =>
    response.writeHead(200, { 'content-length': 99 }).write('1,2\n', () => response.destroy()),
  '/slow': (response) => response.writeHead(200, { 'content-length': 99 }).write('1,2\n'),
  '/announced': (response) => response.writeHead(200, { 'content-length': 2e8 }).write('1,2\n'),
  '/endless': (response) => {
    const more = () => response.write(MEGABYTE, (error) => error || (sent++, more()));
    more();
  },
};
const server = createServer(({ url }, response) =>
  url in ROUTES ? ROUTES[url](response) : response.writeHead(404).end('<html>'),
);
const at = (path) => `http://127.0.0.1:${server.address().port}${path}`;

beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
afterAll(() => server.close().closeAllConnections());
afterEach(() => vi.unstubAllGlobals());

it('fetches a file, with progress', async () => {
  const fractions = [];
  const blob = await fetchFile(at('/data.csv'), { onProgress: (f) => fractions.push(f) });
  expect(MEGABYTE.equals(Buffer.from(await blob.arrayBuffer()))).toBe(true);
  expect(fractions.at(-1)).toBe(1);
});

it.each([
  ['/nothing', 'file-not-found', /\/nothing.*404/],
  ['/broken', 'file-status', /500/],
  ['/refused', 'file-unreachable', /CORS/],
  ['/cut', 'file-unreachable', /\/cut/],
  ['/announced', 'file-too-large', /100 MB/],
])('%s gives %s', async (path, code, message) => {
  const error = await fetchFile(at(path)).catch((error) => error);
  expect(error).toMatchObject({ code, message: expect.stringMatching(message) });
});

it('hangs up on a response that grows past the limit', async () => {
  await expect(fetchFile(at('/endless'))).rejects.toHaveProperty('code', 'file-too-large');
  expect(sent).toBeLessThan(150);
});

it('stops when aborted', async () => {
  const controller = new AbortController();
  const options = { signal: controller.signal, onProgress: () => controller.abort() };
  await expect(fetchFile(at('/slow'), options)).rejects.toHaveProperty('name', 'AbortError');
});

it('sends no credentials to other origins, or none at all', async () => {
  vi.stubGlobal('fetch', async (_, { credentials }) => new Response(credentials));
  expect(await (await fetchFile('a.csv')).text()).toBe('same-origin');
  expect(await (await fetchFile('a.csv', { credentials: 'omit' })).text()).toBe('omit');
});

it('explains that a page opened from disk cannot fetch its neighbours', async () => {
  vi.stubGlobal('location', { protocol: 'file:' });
  vi.stubGlobal('fetch', () => Promise.reject(new TypeError('Failed to fetch')));
  await expect(fetchFile('a.csv')).rejects.toHaveProperty('code', 'file-local');
  await expect(fetchFile(at('/refused'))).rejects.toHaveProperty('code', 'file-unreachable');
});
