import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { chromiumFlags, launchChromium } from '../../support/browsers.js';

/** A browser that can reach nothing but loopback. An uncaught error in a page fails its test. */
export function useBrowser() {
  const errors = [];
  let browser;

  beforeAll(async () => {
    const loopbackOnly = '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1';
    browser = await launchChromium({ args: [...chromiumFlags, '--no-proxy-server', loopbackOnly] });
  });
  afterEach(() => expect(errors.splice(0)).toEqual([]));
  afterAll(() => browser?.close());

  return async function visit(url, options) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, ...options });
    page.setDefaultTimeout(90_000);
    page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
    await page.goto(url);
    return page;
  };
}
