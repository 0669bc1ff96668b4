// The classic script: every element, and the global `DescentElements`.
import * as data from './data/index.js';
import * as engine from './engine/index.js';
import { addLanguage, english } from './index.js';
import { warmUpNumbers } from './text/warm-up.js';

const api = { ...engine, ...data, addLanguage, english };

declare global {
  var DescentElements: typeof api;
}

globalThis.DescentElements = api;
warmUpNumbers();
