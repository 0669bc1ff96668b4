import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    projects: [
      { test: { name: 'unit', include: ['tests/unit/**/*.test.js'], testTimeout: 60_000 } },
      // Whole pages in a real browser, on the built package and site.
      {
        test: {
          name: 'pages',
          include: ['tests/pages/**/*.test.js'],
          testTimeout: 180_000,
          hookTimeout: 600_000,
          fileParallelism: false,
        },
      },
      // The example apps, each installed against the packed package.
      {
        test: {
          name: 'frameworks',
          include: ['tests/frameworks/**/*.test.js'],
          testTimeout: 60_000,
          hookTimeout: 900_000,
        },
      },
    ],
  },
});
