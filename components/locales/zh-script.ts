// The classic script for pages that use descent-elements.js; load it after that one.
import { zh } from './zh.js';

if (typeof document !== 'undefined') DescentElements.addLanguage('zh', zh);
