import { html, type TemplateResult } from 'lit';
import { pageSize } from '../plot/table.js';

// A figure that cannot be drawn yet is laid out from these blanks, each as tall as what will replace it.

const blank = (kind: string) => html`<div class="blank ${kind}"></div>`;

export const blankControls = (rows = 1): TemplateResult[] =>
  Array.from({ length: rows }, () => blank('controls'));

export const blankButtons = (count: number): TemplateResult[] =>
  Array.from({ length: count }, () => blank('icon'));

export const blankText = (lines = 1): TemplateResult =>
  html`<p>${Array.from({ length: lines }, () => html`<br />`)}</p>`;

/** Readouts, with some buttons at their side. */
export const blankHead = (buttons: number): TemplateResult =>
  html`<div class="row head">
    <span class="readouts"></span>
    <span class="tools">${blankButtons(Math.min(buttons, 1))}</span>
  </div>`;

/** A heading and the first page of `count` rows, which hold text or fields. */
export const blankTable = (
  count: number,
  { hasFields = false, hasFooter = false } = {},
): TemplateResult =>
  html`<div>
    ${blank('cells')} ${hasFooter ? blank('cells') : ''}
    ${Array.from({ length: Math.min(count, pageSize) }, () => blank(hasFields ? 'cells controls' : 'cells'))}
  </div>`;
