import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import vue from 'eslint-plugin-vue';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** The folders of components/, top to bottom. Each may import only from the rows below its own. */
const layers = [
  [
    'fit-line',
    'loss-surface',
    'descent-player',
    'descent-task',
    'descent-curve',
    'descent-value',
    'descent-figure',
    'descent-step',
    'descent-note',
  ],
  ['element'],
  ['plot'],
  ['quantities'],
  ['scene'],
  ['data'],
  ['engine'],
  ['locales'],
  ['text'],
];

const forbid = (files, pattern) => ({
  files,
  rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns: [pattern] }] },
});

const importsPointDown = layers.flatMap((row, depth) =>
  row.map((folder) =>
    forbid([`components/${folder}/**`], {
      regex: `^(\\.\\./)+(${['demo', ...layers.slice(0, depth + 1).flat()].join('|')})/`,
      message: 'Imports point down the layout in docs/architecture.md.',
    }),
  ),
);

export default typescript.config(
  { ignores: ['**/dist', '**/generated', '**/.angular'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { files: ['**/*.vue'], extends: [vue.configs['flat/essential']] },
  { files: ['**/*.svelte'], extends: [svelte.configs.recommended] },
  {
    files: ['**/*.{vue,svelte}'],
    languageOptions: { parserOptions: { parser: typescript.parser } },
  },
  { languageOptions: { globals: globals.browser } },
  { files: ['**/*.js'], languageOptions: { globals: { ...globals.node, ...globals.mocha } } },
  importsPointDown,
  forbid(['demo/**'], {
    // It shares four helpers that hold no state.
    regex: '/(components|assembly)/(?!.*/(iso-date|download|pace|scroll-fade)\\.js$)',
    allowTypeImports: true,
    message: 'The site uses the public interface only.',
  }),
  // Chai asserts through properties such as `.to.be.true`.
  { files: ['tests/**'], rules: { '@typescript-eslint/no-unused-expressions': 'off' } },
);
