import { createStoreApp, episodePath } from '../../server/app.ts';
import type { Store } from '../../server/engine/store.ts';
import { Episodes } from '../../server/episodes/episodes.ts';
import type { Assignment } from '../../server/episodes/report.ts';
import { createPages } from '../../storefront/pages.tsx';
import { createAssets } from '../../storefront/web/assets.ts';

/** A page to open, or with `form` a form to send to it. */
export interface Call {
  path: string;
  form?: Record<string, string>;
}

export interface Served {
  status: number;
  /** Status, headers and body. Of a raster image, only its size in bytes and in pixels. */
  text: string;
}

const episodes = new Episodes();
const app = createStoreApp({ episodes, pages: createPages(), assets: createAssets() });

async function bodyOf(response: Response): Promise<string> {
  if (!/^image\/(png|jpeg|webp)/.test(response.headers.get('Content-Type') ?? '')) return response.text();
  const { default: sharp } = await import('sharp');
  const bytes = Buffer.from(await response.arrayBuffer());
  const { width, height, exif, xmp, comments } = await sharp(bytes).metadata();
  return [`${bytes.length} bytes, ${width}×${height} pixels`, exif, xmp, JSON.stringify(comments)].join('\n');
}

/** What an agent could read of a store without looking at a picture, less the tokens and form keys, which are random. */
export async function servedText(store: Store, assignment: Assignment, { path, form }: Call): Promise<Served> {
  const episode = episodes.open({ store, interface: 'browser', assignment });
  try {
    const sent = form && { method: 'POST', body: new URLSearchParams(form) };
    const response = await app.request(`${episodePath(episode)}${path}`, sent);
    const headers = [...response.headers].map(([name, value]) => `${name}: ${value}`);
    const text = [response.status, ...headers, await bodyOf(response)].join('\n');
    return {
      status: response.status,
      text: text.replaceAll(episode.token, '').replace(/(name="_key" value=")\w+/g, '$1'),
    };
  } finally {
    episodes.free(episode);
  }
}
