import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default typescript.config(
  { ignores: ['**/dist', '**/generated', '**/.angular'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ['**/*.js'], languageOptions: { globals: { ...globals.node, ...globals.mocha } } },
  // Chai asserts through properties such as `.to.be.true`.
  { files: ['tests/**'], rules: { '@typescript-eslint/no-unused-expressions': 'off' } },
);
