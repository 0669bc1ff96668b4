import { html, nothing, type TemplateResult } from 'lit';

/** Whoever has clicked a button, such as Play, still means the arrow keys for the page. */
const clicked = new WeakSet<Element>();

/** No button is marked between keystrokes, so one that comes or goes cannot leave the rest out of reach. */
function rove(event: KeyboardEvent): void {
  const { key, altKey, ctrlKey, metaKey } = event;
  const [row, target] = [event.currentTarget, event.target] as HTMLElement[];
  // In a deck the arrow keys turn the slides, so Tab goes to every button.
  if (clicked.has(target) || (row.getRootNode() as ShadowRoot).host.closest('.reveal')) return;
  const buttons = [...row.querySelectorAll<HTMLElement>('button:not(.more)')].filter(
    (button) => button.offsetWidth && getComputedStyle(button).visibility === 'visible',
  );
  if (key === 'Tab') {
    for (const button of buttons) if (button !== target) button.tabIndex = -1;
    return void setTimeout(() => buttons.forEach((one) => one.removeAttribute('tabindex')));
  }
  const place = buttons.indexOf(target);
  const right = getComputedStyle(row).direction === 'rtl' ? -1 : 1;
  const to = { ArrowRight: place + right, ArrowLeft: place - right, Home: 0, End: -1 }[key];
  if (to === undefined || altKey || ctrlKey || metaKey) return;
  event.preventDefault();
  buttons.at(to % buttons.length)!.focus();
}

const noteClick = ({ target }: Event) =>
  clicked.add((target as Element).closest('button') ?? (target as Element));
const forgetClick = ({ target }: Event) => clicked.delete(target as Element);

/** Buttons that are one stop for Tab, with the arrow keys, Home and End among them. */
export const buttonRow = (
  { className, label, part, dir }: { className: string; label: string; part?: string; dir?: 'ltr' },
  buttons: unknown,
): TemplateResult =>
  html`<span
    class=${className}
    part=${part ?? nothing}
    dir=${dir ?? nothing}
    role="toolbar"
    aria-label=${label}
    @keydown=${rove}
    @pointerdown=${noteClick}
    @focusout=${forgetClick}
    >${buttons}</span
  >`;
