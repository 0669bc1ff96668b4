import { readFileSync } from 'node:fs';
import { buildSync } from 'esbuild';

const bundle = (entry, target) =>
  buildSync({ entryPoints: [entry], target, bundle: true, minify: true, write: false })
    .outputFiles[0].text;

/** Files that must load where modules cannot: in a sandboxed frame, from disk, or inside an LMS. */
export const classicFiles = (target) => ({
  'embed.js': bundle('demo/products/embed/main.ts', target),
  'homework.js': bundle('demo/products/embed/homework-script.ts', target),
  'scorm.js': bundle('demo/products/scorm/main.ts', target),
  'activity.css': readFileSync('demo/products/activity/activity.css'),
});
