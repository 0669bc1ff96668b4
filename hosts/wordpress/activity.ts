// <descent-activity link="…">: shows a builder link in a post or in the editor. The link is all that
// an Author supplies, and it is checked and drawn by the code of the embed page.
import { loadLanguage } from '../../demo/products/activity/languages.js';
import { readLink } from '../../demo/products/activity/link.js';
import { directionOf, prefixFor } from '../../demo/products/activity/markup.js';
import { toDom, tree } from '../../demo/products/activity/tree.js';
import { showActivity } from '../../demo/products/embed/show.js';

const pluginAddress = (document.currentScript as HTMLScriptElement).src;

class DescentActivity extends HTMLElement {
  #isShown = false;

  connectedCallback(): void {
    // Until the page is parsed, the fallback that is to be replaced may not be there.
    if (document.readyState !== 'loading') this.#show();
    else document.addEventListener('DOMContentLoaded', () => this.#show());
  }

  #show(): void {
    if (this.#isShown) return;
    this.#isShown = true;
    try {
      const activity = readLink(
        this.getAttribute('link')!
          .trim()
          .replace(/^[^#]*#/, ''),
      );
      this.lang = activity.lang;
      this.dir = directionOf(activity);
      loadLanguage(activity, pluginAddress);
      showActivity(this, activity, { prefix: prefixFor(activity), level: 2 });
    } catch (thrown) {
      const message = (thrown as Error).message;
      this.replaceChildren(toDom(tree('p', { lang: 'en', role: 'alert' }, [message])));
    }
  }
}

if (!customElements.get('descent-activity')) {
  customElements.define('descent-activity', DescentActivity);
}
