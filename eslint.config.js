import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import vue from 'eslint-plugin-vue';
import globals from 'globals';
import typescript from 'typescript-eslint';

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
  // Chai asserts through properties such as `.to.be.true`.
  { files: ['tests/**'], rules: { '@typescript-eslint/no-unused-expressions': 'off' } },
);
