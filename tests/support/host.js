import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { launchChromium } from './browsers.js';
import { serve } from './server.js';
import { tags } from './visit.js';

export const scriptTag = '<script src="descent-elements.js"></script>';

export const documentWith = (body, head = scriptTag) =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><title>Host</title>${head}<body>${body}`;

/** Resolves once every element in the page or frame is ready. */
export const settled = (scope) =>
  scope.locator(tags).evaluateAll((all) => Promise.all(all.map((it) => it.ready)));

export const poll = (read) => expect.poll(read, { timeout: 30_000 });

/** A browser, and a server with the built script, for one file's tests. An uncaught error fails its test. */
export function useHost() {
  const errors = [];
  const host = {
    /** Opens an address. `prepare` gets the page first; other options are Playwright's. */
    async visit(url, { prepare, waitUntil, ...options } = {}) {
      const viewport = { width: 640, height: 720 };
      const page = await host.browser.newPage({ viewport, ...options });
      page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
      await prepare?.(page);
      await page.goto(url, { waitUntil });
      return page;
    },

    open(body, { headers, ...options } = {}) {
      host.server.pages['/'] = { body, headers };
      return host.visit(host.server.url, options);
    },
  };

  beforeAll(async () => {
    host.browser = await launchChromium();
    host.server = await serve('dist');
  });

  afterEach(async () => {
    for (const context of host.browser.contexts()) await context.close();
    expect(errors.splice(0)).toEqual([]);
  });

  afterAll(async () => {
    await host.browser.close();
    host.server.close();
  });

  return host;
}
