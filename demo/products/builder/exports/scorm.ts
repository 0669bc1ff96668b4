import { strToU8, zipSync } from 'fflate';
import { fingerprint } from '../../activity/checksum.js';
import type { Activity } from '../../activity/format.js';
import { scriptsFor, titleOf } from '../../activity/markup.js';
import { escape } from '../../activity/tree.js';
import { siteFile } from './hosting.js';
import { page } from './page.js';

function manifest(activity: Activity, files: string[]): string {
  const title = `<title>${escape(titleOf(activity))}</title>`;
  // The item's identifier never changes, since an LMS files each student's progress under it.
  return `<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="descent-${fingerprint(activity.title)}" version="1.0"
  xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
  xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="course">
    <organization identifier="course">
      ${title}
      <item identifier="activity" identifierref="page" isvisible="true">
        ${title}
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="page" type="webcontent" adlcp:scormtype="sco" href="index.html">
      ${files.map((file) => `<file href="${file}"/>`).join('\n      ')}
    </resource>
  </resources>
</manifest>
`;
}

/** A SCORM 1.2 package with everything inside. */
export async function scormPackage(activity: Activity): Promise<Blob> {
  const scripts = [...scriptsFor(activity), 'scorm.js'];
  const tags = scripts.map((file) => `<script src="${file}"></script>`);
  const files: Record<string, string> = { 'index.html': await page(activity, tags) };
  for (const file of scripts) files[file] = await siteFile(file);
  const entries = Object.entries({
    'imsmanifest.xml': manifest(activity, Object.keys(files)),
    ...files,
  });
  const zip = zipSync(Object.fromEntries(entries.map(([name, text]) => [name, strToU8(text)])));
  return new Blob([zip as Uint8Array<ArrayBuffer>], { type: 'application/zip' });
}
