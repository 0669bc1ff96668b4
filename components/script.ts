// The classic script: every element, and the global `DescentElements`.
import { previewTable, readPoints } from './data/index.js';
import { createEngine, createPainter } from './engine/index.js';
import { addLanguage, english } from './index.js';

const api = { createEngine, createPainter, readPoints, previewTable, addLanguage, english };

declare global {
  var DescentElements: typeof api;
}

globalThis.DescentElements = api;
