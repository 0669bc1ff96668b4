import { afterEach, beforeEach, expect, test, vi } from 'vitest';

const houses = { x: [1, 2, 3, 4], y: [1.5, 3.5, 3.5, 5.5] };
const fresh = () => import('../../../components/engine/bare.js');

beforeEach(() => vi.resetModules());
afterEach(() => vi.unstubAllGlobals());

test('SIMD is the default, and is compiled once, on first use', async () => {
  const instantiate = vi.fn(WebAssembly.instantiate);
  vi.stubGlobal('WebAssembly', { instantiate });
  const { loadBareEngine } = await fresh();
  expect(instantiate).not.toHaveBeenCalled();
  const engines = await Promise.all([loadBareEngine(), loadBareEngine({ backend: 'simd' })]);
  expect(engines.map(({ backend }) => backend)).toEqual(['simd', 'simd']);
  expect(instantiate).toHaveBeenCalledOnce();
});

test('a refused compile falls back to JavaScript, and is not tried again', async () => {
  const instantiate = vi.fn(() => Promise.reject(new Error('refused by policy')));
  vi.stubGlobal('WebAssembly', { instantiate });
  const { loadBareEngine } = await fresh();
  expect([(await loadBareEngine()).backend, (await loadBareEngine()).backend]).toEqual([
    'js',
    'js',
  ]);
  await expect(loadBareEngine({ backend: 'simd' })).rejects.toMatchObject({
    code: 'backend-unavailable',
    message: expect.stringContaining('refused by policy'),
  });
  expect(instantiate).toHaveBeenCalledOnce();
});

test('it works with no WebAssembly at all', async () => {
  vi.stubGlobal('WebAssembly', undefined);
  const engine = await (await fresh()).loadBareEngine();
  expect(engine.problem(houses).loss(1, 0)).toBeCloseTo(1.25, 12);
});

test('an unknown backend is an error', async () => {
  await expect((await fresh()).loadBareEngine({ backend: 'gpu' })).rejects.toMatchObject({
    code: 'option-unknown',
  });
});

test('searches and formulas are loaded only for options that need them', async () => {
  const { loadBareEngine, prepare } = await fresh();
  const engine = await loadBareEngine(),
    options = { landscape: 'saddle' };
  expect(prepare(houses)).toBeUndefined();
  expect(engine.problem(houses).best().w).toBeCloseTo(1.2, 12);
  const ridge = { ...houses, penalty: 'l2', lambda: 1.25 };
  expect(() => engine.problem(ridge).best()).toThrow('not loaded');
  await prepare(ridge);
  // The covariance of 1.5 over the variance of 1.25 and λ.
  expect(engine.problem(ridge).best().w).toBeCloseTo(0.6, 12);
  expect(() => engine.problem(options)).toThrow('not loaded');
  await prepare(options);
  expect(prepare(options)).toBeUndefined();
  expect(engine.problem(options).loss(2, 1)).toBe(3);
});
