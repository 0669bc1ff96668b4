// The classic script: every element, and the global `DescentElements`.
import { fetchFile, previewTable, readPoints } from './data/index.js';
import {
  createEngine,
  createPainter,
  defaults,
  lossTraits,
  modelTraits,
  optimizerTraits,
} from './engine/index.js';
import { addLanguage, english } from './index.js';

const api = {
  createEngine,
  createPainter,
  defaults,
  lossTraits,
  modelTraits,
  optimizerTraits,
  fetchFile,
  readPoints,
  previewTable,
  addLanguage,
  english,
};

declare global {
  var DescentElements: typeof api;
}

globalThis.DescentElements = api;
