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
      // The notebook widget, the WordPress plugin and the recipes, each in the real program.
      {
        test: {
          name: 'hosts',
          include: ['tests/hosts/**/*.test.js'],
          globalSetup: 'tests/hosts/support/packages.js',
          testTimeout: 180_000,
          hookTimeout: 300_000,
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
