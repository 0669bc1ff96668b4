const SLICE_MILLISECONDS = 10; // Leaves time to draw within a frame of 16 ms.

/** A message reaches the event loop at once, where a timer would wait 4 ms, or a second in a hidden tab. */
export const nextTask = (): Promise<void> =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(0);
  });

/** To be awaited between pieces of work. It yields once a slice of time is used up. */
export type Pause = (done?: number) => Promise<void>;

export function pacer(signal?: AbortSignal, onProgress?: (fraction: number) => void): Pause {
  let since = performance.now();
  return async (done = 0) => {
    if (performance.now() - since > SLICE_MILLISECONDS) {
      onProgress?.(done);
      await nextTask();
      since = performance.now();
    }
    signal?.throwIfAborted();
  };
}
