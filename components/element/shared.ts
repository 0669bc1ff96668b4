// What the lazy entry asks of the code that all elements share.
export { expectTags } from './arrivals.js';
export { addLanguage } from './languages.js';
