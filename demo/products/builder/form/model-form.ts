// A problem's model, loss, parameters and symbols.
import { html } from 'lit';
import type { View } from '../../activity/format.js';
import type { Field, Problem } from '../fields/field.js';
import {
  formulaField,
  landscapeField,
  marksField,
  modelEntryOf,
  modelFields,
  modelsFor,
  notationFields,
  ownFormula,
  startField,
  symbolNames,
} from '../fields/problem-fields.js';
import { isFormula, modelOf } from '../fields/traits.js';
import { swapDraft } from '../state/drafts.js';
import { declares, entriesIn, entriesText, hasAttribute, put } from '../state/parameters.js';
import { drop } from '../state/problems.js';
import type { Store } from '../state/store.js';
import { attributeControl, attributeFields } from './attribute-fields.js';
import { fold, menu, textField, tick } from './controls.js';

/** The starts of more parameters than this are folded away. */
const mostUnfolded = 3;

function setModel(owner: View, { features }: Problem, model: string): void {
  const { attributes } = owner;
  const { model: formula, loss, scaling, degree, parameters } = attributes;
  const current = { model: formula, loss, scaling, degree, parameters };
  const draft = swapDraft(owner, modelEntryOf(attributes), current, model);
  if (modelOf({ model }).logistic || modelOf(attributes).logistic) drop(owner, ['loss']);
  if (model === ownFormula) drop(owner, ['scaling']);
  drop(owner, ['degree', 'parameters']);
  for (const [name, value] of Object.entries(draft ?? {})) if (value) attributes[name] ??= value;
  attributes.model = draft?.model ?? (features.length > 1 ? model.replace(/\bx\b/, 'x1') : model);
}

/** A formula's parameters. One that stays in the list keeps its start. */
function namesField(store: Store, { attributes, parameters }: Problem): unknown {
  const set = (text: string) =>
    store.edit(() => {
      const starts = entriesIn(attributes.parameters);
      const typed = [...entriesIn(text)].map(
        ([name, start]) => [name, start || (starts.get(name) ?? '')] as const,
      );
      put(attributes, 'parameters', entriesText(typed));
    });
  const value = attributes.parameters && parameters.join(', ');
  return html`<div class="whole">
    ${textField({ label: 'Names of its parameters', value, placeholder: 'w, b', set })}
  </div>`;
}

function parameterRow(store: Store, problem: Problem, name: string): unknown {
  const { attributes } = problem;
  const starts = entriesIn(attributes.parameters);
  const start = (hasAttribute(name) && attributes[name]) || starts.get(name);
  const write = (value?: string) =>
    store.edit(() => {
      if (hasAttribute(name)) put(attributes, name, value);
      // In the list, a space or a comma would start another name.
      if (value && !hasAttribute(name)) starts.set(name, value.replace(/[\s,]/g, '_'));
      else if (declares(attributes) && starts.has(name)) starts.set(name, '');
      else starts.delete(name);
      put(attributes, 'parameters', entriesText(starts));
    });
  const held = [...entriesIn(attributes.fix).keys()];
  const hold = (on: boolean) =>
    store.edit(() => {
      const others = held.filter((other) => other !== name);
      put(attributes, 'fix', (on ? [...others, name] : others).join(' ') || undefined);
    });
  const field: Field = {
    ...startField(name),
    automatic: () => isFormula(attributes) && !held.includes(name),
  };
  return html`${attributeControl(field, start ? { [name]: start } : {}, { problem }, write)}
    <div class="beside">${tick(`Hold ${name} still`, held.includes(name), hold)}</div>`;
}

export function modelForm(store: Store, owner: View, problem: Problem): unknown {
  const { attributes } = owner;
  const fields = (list: Field[]) => attributeFields(store, attributes, list, owner.tag, problem);
  const pick = (model: string) => store.edit(() => setModel(owner, problem, model));
  const model = attributes.landscape
    ? fields([landscapeField])
    : html`<div class="whole">
          ${menu('Model', modelsFor(problem), modelEntryOf(attributes), pick)}
        </div>
        ${isFormula(attributes) ? fields([formulaField]) : ''}`;
  // A link may hold a name that the model lacks, which must be there to be unticked.
  const names = new Set([...problem.parameters, ...entriesIn(attributes.fix).keys()]);
  const rows = [...names].map((name) => parameterRow(store, problem, name));
  return html`${model} ${declares(attributes) ? namesField(store, problem) : ''}
    ${fields(modelFields)}
    <div class="fields whole">
      ${
        rows.length > mostUnfolded
          ? html`<div class="whole">
              ${fold(`Where its ${rows.length} parameters start`, rows)}
            </div>`
          : rows
      }
    </div>
    ${fields([marksField])}`;
}

export function notationForm(store: Store, owner: View, problem: Problem): unknown {
  const { attributes } = owner;
  const symbols = entriesIn(attributes.symbols);
  // The symbol for w serves w1, w2 and so on.
  const parameters = problem.parameters.map((name) => name.replace(/^w\d+$/, 'w'));
  const names = new Set([...parameters, ...symbolNames.map(([name]) => name), ...symbols.keys()]);
  const symbolField = (name: string) =>
    textField({
      label: `Symbol for ${new Map(symbolNames).get(name) ?? name}`,
      value: symbols.get(name),
      placeholder: 'the usual',
      set: (text) =>
        store.edit(() => {
          symbols.set(name, text.replace(/[\s,]/g, ''));
          put(attributes, 'symbols', entriesText([...symbols].filter(([, symbol]) => symbol)));
        }),
    });
  return [
    attributeFields(store, attributes, notationFields, owner.tag, problem),
    [...names].map(symbolField),
  ];
}
