// The ways to take an activity away.
import type { Activity } from '../../activity/format.js';
import { frame } from './frame.js';
import { embedLink, requireServer } from './hosting.js';
import { offlineFile } from './page.js';
import { picture } from './picture.js';
import { scormPackage } from './scorm.js';
import { snippet } from './snippet.js';

/** Code or a link to paste, or a file to save. */
export type Product =
  { code?: string; link?: string; warning?: string } | { file: Blob; extension: string };

export interface Route {
  title: string;
  use: string;
  action: string;
  /** Whether what it makes points at this site. */
  hosted?: boolean;
  make(activity: Activity, sheet: HTMLElement): Promise<Product>;
}

/** Past this, mail programs and some editors cut a link short. */
const longLink = 8000;

function linkTo(activity: Activity): { link: string; warning?: string } {
  const link = embedLink(activity);
  if (!link) {
    throw new Error(
      'Your data makes the link too long. Use fewer points, or take the SCORM package or the offline file, which hold any amount.',
    );
  }
  const warning = `Your data makes this link long (${link.length.toLocaleString('en')} characters), and some editors cut long links short. Check it after you paste it, or use the SCORM package.`;
  return { link, warning: link.length > longLink ? warning : undefined };
}

async function embedCode(activity: Activity): Promise<Product> {
  requireServer();
  const made = linkTo(activity);
  return { ...made, code: await frame(activity, made.link) };
}

async function snippetCode(activity: Activity): Promise<Product> {
  requireServer();
  return { code: await snippet(activity) };
}

export const routes: Route[] = [
  {
    title: 'For grades: a SCORM package',
    use: 'Upload it to your LMS as a SCORM 1.2 activity. It reports the score, resumes where a student stopped, and is “Completed” once every question is passed or out of tries. Marking runs in the student’s browser, so it suits practice, not exams.',
    action: 'Download the SCORM zip',
    make: async (activity) => ({ file: await scormPackage(activity), extension: 'zip' }),
  },
  {
    title: 'For a message: a link',
    use: 'It opens the activity on a page of its own. Questions check themselves, but no grade is recorded.',
    action: 'Get the link',
    hosted: true,
    make: async (activity) => linkTo(activity),
  },
  {
    title: 'For a Canvas or Moodle page',
    use: 'Paste this iframe into the page editor’s HTML view. Questions check themselves, but no grade is recorded.',
    action: 'Get the iframe code',
    hosted: true,
    make: embedCode,
  },
  {
    title: 'For a blog or your own site',
    use: 'Paste this HTML where scripts are allowed. It takes the page’s font and colours, and leaves a picture and a description for feeds and email.',
    action: 'Get the HTML snippet',
    hosted: true,
    make: snippetCode,
  },
  {
    title: 'For working offline',
    use: 'One file with everything inside. Email it, or put it on a memory stick; it opens in any browser.',
    action: 'Download the HTML file',
    make: async (activity) => ({ file: await offlineFile(activity), extension: 'html' }),
  },
  {
    title: 'For slides and handouts',
    use: 'A sharp picture of the figures, just as they stand in the preview.',
    action: 'Download a PNG',
    make: async ({ title }, sheet) => ({
      file: await picture(title.trim(), sheet),
      extension: 'png',
    }),
  },
];
