// A real finger in Chromium, whose touches scroll the page as a phone's do.

export const phone = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/**
 * Moves a finger by some pixels right and down over `ms`, after resting for `rest`. `during` is
 * called before it lifts. The events carry their own times, so a busy machine does not slow the finger.
 */
export async function stroke(page, [x, y], [right, down], { ms = 200, rest = 0, during } = {}) {
  const session = await page.context().newCDPSession(page);
  // Chromium scrolls only as far as the finger has got by now, so no move may be dated later.
  const began = Date.now() - rest - ms;
  const send = (type, time, ...touchPoints) =>
    session.send('Input.dispatchTouchEvent', {
      type,
      touchPoints,
      timestamp: (began + time) / 1000,
    });
  await send('touchStart', 0, { x, y });
  const steps = right || down ? 10 : 0;
  const move = (step) =>
    send('touchMove', rest + (step / steps) * ms, {
      x: x + (step / steps) * right,
      y: y + (step / steps) * down,
    });
  // The page sees the first move alone. The rest are sent together, with no gaps for a timer to fall in.
  if (steps) {
    await move(1);
    await Promise.all(Array.from({ length: steps - 1 }, (_, index) => move(index + 2)));
  }
  await during?.();
  // It stops before it lifts, so that the page does not glide on.
  await send('touchEnd', steps ? rest + ms + 200 : 50);
  await session.detach();
}
