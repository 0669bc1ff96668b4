import vue from '@vitejs/plugin-vue';

const isCustomElement = (tag) => /^(fit-line|loss-surface|descent-)/.test(tag);

export default { plugins: [vue({ template: { compilerOptions: { isCustomElement } } })] };
