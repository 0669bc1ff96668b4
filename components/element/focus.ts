/**
 * Runs `update`. If that takes away the control with the focus, what stood around it gets the focus,
 * so that Tab goes on from there and the figure's keys still work.
 */
export function keepingFocus(root: ShadowRoot, update: () => void): void {
  const focused = root.activeElement;
  const around: HTMLElement[] = [];
  for (let at = focused; (at = at?.parentElement?.closest('div') ?? null);)
    around.push(at as HTMLElement);
  update();
  if (!focused || focused.isConnected) return;
  for (const box of around) {
    if (root.activeElement) return;
    if (!box.hasAttribute('tabindex')) {
      box.tabIndex = -1;
      box.onblur = () => root.activeElement === box || box.removeAttribute('tabindex');
    }
    box.focus({ preventScroll: true });
  }
}
