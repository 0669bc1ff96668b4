// A page that is opened from disk may run the scripts beside it, but not fetch anything. There, the
// site's own files come from a script that holds their texts, loaded when one is first asked for.
declare const siteTexts: Record<string, string | undefined>;

const folder = new URL('.', location.href).href;
const fetchOnline = fetch;
let loaded: Promise<unknown> | undefined;

const loadTexts = () =>
  new Promise((onload, onerror) => {
    const script = document.createElement('script');
    document.head.append(Object.assign(script, { src: 'site-texts.js', onload, onerror }));
  });

if (location.protocol === 'file:') {
  window.fetch = async (address, options) => {
    const { href } = new URL(address instanceof Request ? address.url : address, folder);
    if (!href.startsWith(folder)) return fetchOnline(address, options);
    await (loaded ??= loadTexts());
    const text = siteTexts[href.slice(folder.length)];
    return text === undefined ? fetchOnline(address, options) : new Response(text);
  };
}

export {};
