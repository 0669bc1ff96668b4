// Text in which a quantity between double brackets is a live value.
import { html, type TemplateResult } from 'lit';
import {
  viewsOf,
  type Attributes,
  type Block,
  type Prose,
  type View,
} from '../../activity/format.js';
import { freeName, markedIn, quantityIn } from '../../activity/prose.js';
import { quantitiesFor, valueFields } from '../fields/writing-fields.js';
import { problemOf } from '../state/parameters.js';
import { idOf, ownersOf } from '../state/problems.js';
import type { Editor } from '../state/store.js';
import { attributeFields } from './attribute-fields.js';
import { button, fold, hint, menu, textField } from './controls.js';
import { problemName } from './names.js';

/** The problem that a block's prose is taken to be about: its own, or else the last one above it. */
function nearestOwner(blocks: Block[], block: Block): View | undefined {
  const about = block.type === 'task' ? block.attributes.for : undefined;
  const owners = ownersOf(blocks);
  return (
    ownersOf([block]).at(0) ??
    owners.find(({ attributes }) => about && attributes.id === about) ??
    ownersOf(blocks.slice(0, blocks.indexOf(block))).at(-1) ??
    owners.at(0)
  );
}

function setText(store: Editor, prose: Prose, owner: View | undefined, text: string): void {
  store.edit((activity) => {
    const old = new Map(Object.entries(prose.values ?? {}));
    const values = markedIn(text).flatMap((name) => {
      const value =
        old.get(name) ?? (owner && { for: idOf(owner, activity), of: quantityIn(name) });
      return value ? [[name, value] as const] : [];
    });
    prose.text = text;
    prose.values = values.length ? Object.fromEntries(values) : undefined;
  });
}

/** Puts a quantity where the caret was, and goes back there. */
function insert(
  store: Editor,
  prose: Prose,
  owner: View,
  quantity: string,
  pressed: Element,
): void {
  const area = pressed.closest('.prose')!.querySelector('textarea')!;
  const isOfAnother = (name: string) =>
    (prose.values?.[name]?.for ?? owner.attributes.id) !== owner.attributes.id;
  const name = freeName(quantity, isOfAnother);
  area.setRangeText(`[[${name}]]`, area.selectionStart, area.selectionEnd, 'end');
  area.focus();
  setText(store, prose, owner, area.value);
}

function valueForm(store: Editor, name: string, attributes: Attributes): TemplateResult {
  const { blocks } = store.activity;
  const owners = ownersOf(blocks);
  const problem = problemOf(blocks, { attributes });
  const about = owners.findIndex((owner) => owner.attributes === problem.attributes);
  const aboutMenu = menu(
    'Taken from',
    owners.map((owner, index) => [`${index}`, problemName(blocks, owner)]),
    about < 0 ? '' : `${about}`,
    (index) => store.edit((activity) => (attributes.for = idOf(owners[+index], activity))),
  );
  return html`<fieldset class="fields whole">
    <legend>[[${name}]]</legend>
    ${owners.length === 1 && about === 0 ? '' : aboutMenu}
    ${attributeFields(store, attributes, valueFields, 'descent-value', problem)}
  </fieldset>`;
}

/** `prose` is `block`, or a part of it. */
export function proseField(
  store: Editor,
  block: Block,
  prose: Prose,
  { label, rows = 2 }: { label: string; rows?: number },
): TemplateResult {
  const { blocks } = store.activity;
  const owner = nearestOwner(blocks, block);
  const offers = (owner: View) => {
    const problem = problemOf(blocks, owner);
    const hasPlayer = viewsOf(blocks).some(
      (view) =>
        view.tag === 'descent-player' && problemOf(blocks, view).attributes === owner.attributes,
    );
    const buttons = quantitiesFor(problem, hasPlayer).map(([quantity, words]) =>
      button(words, (pressed) => insert(store, prose, owner, quantity, pressed), {
        label: `Insert ${words}`,
      }),
    );
    return html`<div class="row whole chips">${buttons}</div>
      ${hint('Each follows the figure as students move it. You can also type a formula, such as [[2*loss]] or [[predict(5)]].')}`;
  };
  const values = Object.entries(prose.values ?? {});
  return html`<div class="prose whole">
    ${textField({ label, value: prose.text, rows, set: (text) => setText(store, prose, owner, text) })}
    ${
      owner || values.length
        ? fold('Live numbers', [
            owner && offers(owner),
            values.map(([name, attributes]) => valueForm(store, name, attributes)),
          ])
        : ''
    }
  </div>`;
}
