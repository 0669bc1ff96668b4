import { settingsText } from '../text/en/settings.js';
import { DescentError, errorsFrom } from '../text/error.js';

export const settingError = errorsFrom(settingsText);

/** Whatever was thrown, as an error that an element can show. */
export const asFailure = (thrown: unknown): DescentError =>
  thrown instanceof DescentError ? thrown : settingError('unexpected', { reason: String(thrown) });

export const failure = (thrown: unknown) =>
  ({ status: 'error', error: asFailure(thrown) }) as const;
