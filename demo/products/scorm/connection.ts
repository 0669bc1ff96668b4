/** Longer than a slow server takes, and short enough that the student is still at the question. */
const timeoutMs = 8000;

let hasAnswered = false;

/**
 * Whether the server that holds this package can be reached. With no connection Moodle still says
 * that a commit succeeded, and the browser may still say that it is online.
 */
export async function isConnected(): Promise<boolean> {
  try {
    const { status, type } = await fetch(location.href, {
      method: 'HEAD',
      cache: 'no-store',
      redirect: 'manual',
      signal: AbortSignal.timeout(timeoutMs),
    });
    // A redirect leads to a login page: the student has been signed out.
    if (status < 500 && type !== 'opaqueredirect') return (hasAnswered = true);
  } catch {
    // No answer, which is judged below.
  }
  // A server that has never answered, though it has just sent this page, does not allow the question.
  return !hasAnswered && navigator.onLine;
}
