/** A section of its own, since it must be at hand when nothing else could be fetched. */
export const loadingText = {
  'code-unavailable':
    'Some of this figure’s code could not be loaded. Check the connection, and load the page again. ({cause})',
};
