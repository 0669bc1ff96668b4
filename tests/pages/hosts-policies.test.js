// Pages and browsers that forbid something.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { documentWith, poll, settled, useHost } from '../support/host.js';
import { recipes } from '../support/recipes.js';
import { centreOf, expectWorking, stateOf, threeElements } from '../support/visit.js';

const host = useHost();
const [policy] = recipes('A strict Content Security Policy');

/** Between them, these reach every part that is loaded or computed on demand. */
const everything = `
  <fit-line id="a" preset="outlier" loss="huber" editable predict="4" marks="A:1,0"
    show="+squares +best +mean +sliders +arithmetic +table +import"></fit-line>
  <loss-surface for="a" show="+formula +gradient +field +troughs +views"></loss-surface>
  <loss-surface for="a" view="3d"></loss-surface>
  <loss-surface for="a" view="slice"></loss-surface>
  <descent-player for="a" optimizer="sgd" rate="0.01" steps="50" step="50"
    show="+table +optimizer +scaling +download"></descent-player>
  <descent-task for="a" ask="best-w" revealed>What is the best slope?</descent-task>
  <fit-line model="w*x^b" w="1" b="1"><table><tr><th>x<th>y<tr><td>1<td>2<tr><td>2<td>9<tr><td>3<td>17</table></fit-line>
  <fit-line preset="exam" model="logistic" w="1" b="-4"></fit-line>
  <loss-surface landscape="two-valleys" w="0.5" b="1" show="+basins"></loss-surface>`;

async function numbersOn(page) {
  const numbers = [];
  for (const element of await page.locator('body > :not(script)').all()) {
    await centreOf(element);
    const { status, error, w, b, loss, gradient, best } = await stateOf(element);
    expect(status, error?.message).toBe('ready');
    numbers.push(w, b, loss, ...gradient, best.loss);
  }
  return numbers;
}

const recordViolations = (page) =>
  page.addInitScript(() => {
    globalThis.violations = [];
    document.addEventListener('securitypolicyviolation', (event) =>
      globalThis.violations.push(`${event.effectiveDirective} ${event.blockedURI}`),
    );
  });

const under = (header, body) =>
  host.open(documentWith(body), {
    headers: { 'content-security-policy': header.replace(/^.*?:|\n/g, '').trim() },
    prepare: recordViolations,
  });

/** Reports come late but in order, so all are in once a violation made on purpose is. */
async function violationsOn(page) {
  await page.evaluate(() => document.body.setAttribute('style', 'color: red'));
  const read = () => page.evaluate(() => globalThis.violations);
  await poll(async () => (await read()).at(-1)).toBe('style-src-attr inline');
  return (await read()).slice(0, -1);
}

test('a strict policy with Trusted Types refuses one compile and nothing else', async () => {
  const page = await under(policy, threeElements);
  await expectWorking(page, 'js');
  expect(await violationsOn(page)).toEqual(['script-src wasm-eval']);
});

test('under that policy every feature gives the numbers that it gives on WebAssembly', async () => {
  const expected = await numbersOn(await host.open(documentWith(everything)));
  const page = await under(policy, `<script src="descent-elements.js"></script>${everything}`);
  expect(await numbersOn(page)).toEqual(expected.map((value) => expect.closeTo(value, 9)));
  expect(await violationsOn(page)).toEqual(['script-src wasm-eval']);
});

test('with wasm-unsafe-eval added, it runs on SIMD and breaks no rule', async () => {
  const page = await under(policy.replace('script-src', "$& 'wasm-unsafe-eval'"), threeElements);
  await expectWorking(page);
  expect(await violationsOn(page)).toEqual([]);
});

test('it exports the same picture as under no policy', async () => {
  const exported = (page) =>
    page.locator('loss-surface').evaluate(async (it) => {
      await it.ready;
      return [...new Uint8Array(await (await it.exportImage({ scale: 1 })).arrayBuffer())].join();
    });
  const expected = await exported(await host.open(documentWith(threeElements)));
  const relaxed = policy.replace('script-src', "$& 'wasm-unsafe-eval'");
  const page = await under(relaxed, threeElements);
  expect((await exported(page)) === expected).toBe(true);
  expect(await violationsOn(page)).toEqual([]);
});

test('a browser with no WebAssembly', async () => {
  const prepare = (page) => page.addInitScript('delete globalThis.WebAssembly');
  await expectWorking(await host.open(documentWith(threeElements), { prepare }), 'js');
});

test('a sandboxed frame, where storage throws and the origin is null', async () => {
  host.server.pages['/frame.html'] = documentWith(threeElements);
  const page = await host.open(
    '<iframe sandbox="allow-scripts" src="frame.html" width="600" height="650"></iframe>',
  );
  const [, frame] = page.frames();
  expect(await frame.evaluate(() => origin)).toBe('null');
  await expectWorking(frame);

  const headers = { 'access-control-allow-origin': '*' };
  host.server.pages['/open.csv'] = { body: 'x,y\n1,2\n2,5', headers };
  const line = frame.locator('fit-line');
  await line.evaluate((it) => Object.assign(it, { data: undefined, src: 'open.csv' }));
  expect((await stateOf(line)).best.w).toBeCloseTo(3, 12);
});

test('nothing newer than Safari 16.4, Chrome 105 and Firefox 110 is needed, of what can be taken away', async () => {
  const removeNewer = () => {
    const iterators = Object.getPrototypeOf(Object.getPrototypeOf([].keys()));
    const copies = 'toSorted toReversed toSpliced with';
    const newer = [
      [globalThis, 'requestIdleCallback scheduler CustomStateSet Iterator Float16Array'],
      [Uint8Array, 'fromBase64 fromHex'],
      [Array, 'fromAsync'],
      [Array.prototype, copies],
      [Object.getPrototypeOf(Float64Array.prototype), copies],
      [iterators, 'map filter flatMap find some every reduce take drop toArray forEach'],
      [Set.prototype, 'union intersection difference isSubsetOf'],
      [Object, 'groupBy'],
      [Map, 'groupBy'],
      [Promise, 'withResolvers try'],
      [AbortSignal, 'any'],
      [URL, 'canParse parse'],
      [Element.prototype, 'checkVisibility'],
      [ArrayBuffer.prototype, 'transfer resize'],
      [Blob.prototype, 'bytes'],
      [ReadableStream.prototype, 'values'],
    ];
    for (const [owner, names] of newer) for (const name of names.split(' ')) delete owner[name];
    delete ReadableStream.prototype[Symbol.asyncIterator];
  };
  host.server.pages['/points.csv'] = 'x,y\n1,2\n2,4\n3,5';
  const page = await host.open(
    documentWith(`${everything}<fit-line src="points.csv"></fit-line>`),
    {
      prepare: (page) => page.addInitScript(removeNewer),
    },
  );
  await settled(page);
  expect((await numbersOn(page)).every(Number.isFinite)).toBe(true);
  const newerCss = /light-dark\(|:state\(|color-mix\(|:has\(|@scope|@starting-style/;
  expect(readFileSync('dist/descent-elements.js', 'utf8').match(newerCss)?.[0]).toBeUndefined();
});
