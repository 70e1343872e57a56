import { ADMIN_AREAS, ADMIN_PAGES } from '../../storefront/admin/areas.ts';
import { SHOP_PAGES } from '../../storefront/shop/pages.tsx';
import { SITE_PAGES } from '../../storefront/sites/pages.tsx';
import { app, openEpisode } from '../server/store-app.ts';
import { addressesOf } from './addresses.ts';
import { formsIn, textOf } from './html-forms.ts';

export const PAGES = [...ADMIN_PAGES, ...SHOP_PAGES, ...SITE_PAGES];
const PROXY = 'https://proxy.example/some/prefix';

/** An id, a code or a field's name as programs write them. */
export const RAW = /\b[a-z]+(_[a-z\d]+|[A-Z][a-z]+)\b/;

export const ASSIGNMENT = {
  instruction: 'Count the mugs.',
  answerSchema: {
    type: 'object',
    properties: { mugs: { type: 'string', title: 'Mugs', description: 'How many' } },
    required: ['mugs'],
  },
};

/** Browses an episode in process, as if from behind a proxy that adds a prefix to every path. */
export function openVisitor(options) {
  const opened = openEpisode('browser', { assignment: ASSIGNMENT, ...options });
  const base = `${PROXY}${opened.root}`;
  async function load(url, init) {
    if (!url.startsWith(`${PROXY}/`)) throw new Error(`${url} is outside the proxy's prefix.`);
    const response = await app.request(url.slice(PROXY.length), init);
    const { status, headers } = response;
    if (status === 303) return load(new URL(headers.get('Location'), url).href);
    const html = await response.text();
    const form = (action) => formsIn(html).find((each) => each.actions.includes(action));
    function submit(action, edits = {}) {
      const { fill, target, multipart, actions } = form(action);
      const data = fill(edits);
      if (action !== actions[0]) data.append('_action', action);
      return load(new URL(target, url).href, { method: 'POST', body: multipart ? data : new URLSearchParams(data) });
    }
    return { url, path: url.slice(base.length), status, headers, html, text: textOf(html), form, submit };
  }
  return { ...opened, base, load, open: (path) => load(`${base}${path}`) };
}

export const everyAddress = (state) => PAGES.flatMap(({ path }) => addressesOf(state, path, ADMIN_AREAS));
