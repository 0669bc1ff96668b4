/** The SCORM 1.2 run-time interface. Calls answer with the strings "true" and "false". */
export interface Api {
  LMSInitialize(empty: ''): string;
  LMSGetValue(name: string): string;
  LMSSetValue(name: string, value: string): string;
  LMSCommit(empty: ''): string;
  LMSFinish(empty: ''): string;
}

/** A look at a window of another origin throws, and so may any call to an LMS. */
export function attempt<Result>(call: () => Result): Result | undefined {
  try {
    return call();
  } catch {
    return undefined;
  }
}

function apiAbove(frame?: Window | null): Api | undefined {
  if (!frame) return;
  const api = attempt(() => (frame as { API?: Api }).API);
  if (attempt(() => api?.LMSInitialize)) return api;
  return frame.parent === frame ? undefined : apiAbove(frame.parent);
}

export const findApi = (): Api | undefined =>
  apiAbove(window) ?? apiAbove(window.opener) ?? apiAbove(attempt(() => top?.opener));
