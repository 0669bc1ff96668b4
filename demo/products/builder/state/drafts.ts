// Arrow keys pick every entry of a menu on their way, so leaving an entry must not discard its settings.
const drafts = new WeakMap<object, Map<string, unknown>>();

/** Keeps `current` under the entry that is being left, and returns what was kept for the next one. */
export function swapDraft<Draft>(
  holder: object,
  leaving: string,
  current: Draft,
  entering: string,
): Draft | undefined {
  const kept = drafts.get(holder) ?? new Map<string, unknown>();
  drafts.set(holder, kept.set(leaving, current));
  return kept.get(entering) as Draft | undefined;
}
