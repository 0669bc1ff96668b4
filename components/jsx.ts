// Types only: `import type {} from 'descent-elements/jsx'` teaches React's JSX the tags.
import type { LitElement } from 'lit';
import type { DetailedHTMLProps, HTMLAttributes } from 'react';
import type { DescentEventMap } from './index.js';

type Tag = Extract<
  keyof HTMLElementTagNameMap,
  | 'fit-line'
  | 'loss-surface'
  | 'descent-player'
  | 'descent-curve'
  | 'descent-task'
  | 'descent-value'
  | 'descent-figure'
  | 'descent-step'
  | 'descent-note'
>;

/** Methods and read-only properties, which React must not assign. */
type Fixed =
  'state' | 'value' | 'ready' | 'run' | 'playing' | 'play' | 'pause' | 'reset' | 'exportImage';
type Settable<Element> = Exclude<keyof Element & string, keyof LitElement | Fixed>;

type Dashed<Name> = Name extends `${infer First}${infer Rest}`
  ? `${First extends Lowercase<First> ? First : `-${Lowercase<First>}`}${Dashed<Rest>}`
  : '';

/** A value, or its attribute's text. A choice among names stays that choice, so a typo is caught. */
type Written<Value> = NonNullable<Value> extends string ? Value : Value | string;

type Properties<Element> = {
  [Name in Settable<Element> as Name | Dashed<Name>]?: Written<Element[Name]> | undefined;
};

/** React listens for `line-change` through a prop named `online-change`. */
type Listeners = {
  [Type in keyof DescentEventMap as `on${Type}`]?: (event: DescentEventMap[Type]) => void;
};

type Props<Element> = DetailedHTMLProps<HTMLAttributes<Element>, Element> &
  Properties<Element> &
  Listeners;

type Elements = { [Name in Tag]: Props<HTMLElementTagNameMap[Name]> };

declare module 'react' {
  // eslint-disable-next-line @typescript-eslint/no-namespace -- where React looks for tags
  namespace JSX {
    // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- merges into React's map
    interface IntrinsicElements extends Elements {}
  }
}
