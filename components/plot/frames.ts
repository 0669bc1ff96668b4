/** Returns whether it wants another frame. */
type Animation = (now: number) => boolean;

/** Something that draws when the loop says so. */
export interface Drawable {
  onFrame(): void;
}

const dirty = new Set<Drawable>();
const animations = new Set<Animation>();
let request = 0;

/** The page's one frame loop. It runs only while something moves or is out of date. */
function frame(now: number): void {
  try {
    for (const animation of [...animations]) if (!animation(now)) animations.delete(animation);
    for (const drawable of [...dirty]) {
      dirty.delete(drawable);
      drawable.onFrame();
    }
  } finally {
    request = 0;
    wake();
  }
}

function wake(): void {
  if (dirty.size || animations.size) request ||= requestAnimationFrame(frame);
}

export function requestDraw(drawable: Drawable): void {
  dirty.add(drawable);
  wake();
}

export function cancelDraw(drawable: Drawable): void {
  dirty.delete(drawable);
}

/** Calls `animation` before the drawing of each frame, until it returns false. */
export function animate(animation: Animation): void {
  animations.add(animation);
  wake();
}

export const prefersStillness = (): boolean =>
  matchMedia('(prefers-reduced-motion: reduce)').matches;
