import { expect, it } from 'vitest';
import { hostingWarning } from '../../../demo/products/builder/exports/hosting.js';

it.each([
  ['http://localhost:4173/', /own computer/],
  ['file:///C:/Users/ada/site/builder.html', /a file on your own computer/],
  ['file://staff/share/builder.html', /a file on your own computer/],
  ['http://127.0.0.1/', /own computer/],
  ['http://[::1]/', /own computer/],
  ['https://192.168.1.20/', /own computer/],
  ['http://example.org/', /https/],
  ['https://example.org/course/', /^none$/],
  ['https://localhost.example.org/', /^none$/],
  ['https://10.example.org/', /^none$/],
])('tells whether students could reach a site at %s', (address, warning) => {
  expect(hostingWarning(new URL(address)) ?? 'none').toMatch(warning);
});
