import type { Activity } from '../../activity/format.js';
import { writeLink } from '../../activity/link.js';

/** The address of one of the site's files, wherever the site is. */
export const hosted = (file: string): string => new URL(file, location.href).href;

export function embedLink(activity: Activity): string | undefined {
  const fragment = writeLink(activity);
  return fragment && hosted(`embed.html#${fragment}`);
}

const localHost =
  /^((.*\.)?localhost|.*\.local|\[::1\]|(0|10|127|192\.168|172\.(1[6-9]|2\d|3[01]))(\.\d+)+|)$/;

export const isLocal = ({ hostname }: URL | Location): boolean => localHost.test(hostname);

const unreachable =
  'so students will not be able to open this. Use the SCORM package or the offline file, or put the site on a public web host and take the code from there.';

/** Why code that points at this site would fail for students, if it would. */
export function hostingWarning(site: URL | Location): string | undefined {
  if (site.protocol === 'file:')
    return `This builder is a file on your own computer, ${unreachable}`;
  if (isLocal(site))
    return `This builder is running at ${site.hostname}, which is your own computer (localhost) or network, ${unreachable}`;
  if (site.protocol === 'http:') {
    return 'This site’s address starts with http, and browsers will not show it inside an https page. Open the builder at an https address, or use the SCORM package.';
  }
}

/** A web page can neither show a file from disk in a frame nor run it, so code that asks it to is not made. */
export function requireServer(): void {
  if (location.protocol === 'file:') throw new Error(hostingWarning(location));
}

export async function siteFile(file: string): Promise<string> {
  const response = await fetch(hosted(file)).catch(() => undefined);
  if (!response?.ok)
    throw new Error(
      `The site’s file ${file} could not be loaded. Check your connection and try again.`,
    );
  return response.text();
}
