import { createStoreApp } from '../../server/app.ts';
import { Episodes } from '../../server/episodes/episodes.ts';
import { createPages } from '../../storefront/pages.tsx';
import { createAssets } from '../../storefront/web/assets.ts';
import { openStore } from './small-store.ts';

export const episodes = new Episodes();
export const app = createStoreApp({ episodes, pages: createPages(), assets: createAssets() });

export function openEpisode(interfaceName, { assignment = null, layout, ...options } = {}) {
  const opened = openStore(options);
  const episode = episodes.open({ store: opened.store, interface: interfaceName, assignment, layout });
  return { ...opened, episode, root: `/e/${episode.token}` };
}

/** `call('PUT /inventory/inv_2', body, headers)`. A string body is sent as it is. */
export function openApi(options) {
  const opened = openEpisode('api', options);
  async function call(route, body, headers = {}) {
    const [method, path] = route.split(' ');
    const response = await app.request(`${opened.root}/api/v1${path}`, {
      method,
      headers,
      body: typeof body === 'string' ? body : JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = response.headers.get('Content-Type')?.includes('json');
    return { status: response.status, headers: response.headers, body: isJson ? JSON.parse(text) : text };
  }
  return { ...opened, call };
}
