const moves = /^(Arrow.+|Home|End)$/;
const pages = /^Page(Up|Down)$/;
const presses = /^( |Enter)$/;
/** The last three are steps towards a character: an accent, or an input method at work. */
const edits = /^(Backspace|Delete|Insert|Enter|Escape|Dead|Process|Unidentified)$/;

/** Whether the browser itself acts on this key in this control. */
function isNative(control: Element, event: KeyboardEvent): boolean {
  const { key = '', altKey } = event;
  // Windows reports AltGr as Ctrl with Alt.
  const shortcut = (event.ctrlKey && !altKey) || event.metaKey;
  const isCharacter = [...key].length === 1;
  if (control.matches('.field')) {
    const types = isCharacter && (!shortcut || /[acvxyz]/i.test(key));
    return types || event.isComposing || moves.test(key) || edits.test(key);
  }
  if (shortcut) return false;
  if (control.matches('select'))
    return isCharacter || [moves, pages, presses].some((keys) => keys.test(key));
  if (altKey) return false;
  if (control.matches('button')) return presses.test(key);
  if (control.matches('[type=range]')) return moves.test(key) || pages.test(key);
  if (control.matches('[type=radio]')) return /^( |Arrow.+)$/.test(key);
  const scrolls = control.matches('.scroll') && control.scrollWidth > control.clientWidth;
  return scrolls && /^Arrow(Left|Right)$/.test(key);
}

/**
 * Keeps from the page each key that a figure's controls use, or that a handler of its own claims with
 * `preventDefault`. A page cannot see a field in a shadow root, and would take typing for shortcuts.
 */
export function containKeys(host: HTMLElement): void {
  const kept = new Set<string>();
  host.addEventListener('keydown', (event) => {
    const control = event.composedPath()[0] as Element;
    const isOwn = control.getRootNode() === host.shadowRoot;
    if (event.defaultPrevented || (isOwn && isNative(control, event))) kept.add(event.code);
    else kept.delete(event.code);
  });
  for (const type of ['keydown', 'keypress', 'keyup'] as const) {
    host.addEventListener(type, (event) => {
      if (kept.has(event.code)) event.stopPropagation();
      if (type === 'keyup') kept.delete(event.code);
    });
  }
}
