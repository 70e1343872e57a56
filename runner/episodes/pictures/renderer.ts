import { once } from 'node:events';
import { get } from 'node:http';
import { text } from 'node:stream/consumers';
import type { Browser, BrowserContext, Page } from 'playwright';
import type { VisualCheck } from '../../../graders/expectation.ts';
import type { Renderer } from '../../../graders/visual/grade-visual.ts';
import { episodePath } from '../../../server/app.ts';
import { sha256 } from '../../../server/engine/hash.ts';
import { Store } from '../../../server/engine/store.ts';
import { find } from '../../../server/engine/table.ts';
import type { Episodes } from '../../../server/episodes/episodes.ts';
import type { LayoutName } from '../../../server/episodes/layouts.ts';
import { STAFF } from '../../../server/store/office/roles.ts';
import type { State } from '../../../server/store/state.ts';
import { LruCache } from '../../../server/values/lru-cache.ts';
import { CONTEXT_OPTIONS, type SharedBrowser } from '../../browser/launch.ts';
import { CORES, Turns } from '../../browser/turns.ts';
import { photograph } from './photograph.ts';

/** Runs `work` on the address of a state's page, which exists only meanwhile and takes no writes. */
async function showing<T>(
  episodes: Episodes,
  storeUrl: string,
  state: State,
  path: string,
  layout: LayoutName | undefined,
  work: (url: string) => Promise<T>,
): Promise<T> {
  const store = new Store(state, STAFF.owner);
  store.close();
  const episode = episodes.open({ store, interface: 'browser', assignment: null, layout });
  try {
    return await work(`${storeUrl}${episodePath(episode)}${path}`);
  } finally {
    episodes.free(episode);
  }
}

/** Draws states in a browser that no agent has touched. Drawings wait only for one another, and no limit runs meanwhile. */
export function createRenderer(episodes: Episodes, storeUrl: string, shared: SharedBrowser): Renderer {
  // A check draws its two sides at once.
  const turns = new Turns(2 * CORES);
  const contexts = new WeakMap<Browser, { context: Promise<BrowserContext>; idle: Page[] }>();
  const draw = async (
    browser: Browser,
    state: State,
    check: VisualCheck,
    layout?: LayoutName,
  ): ReturnType<Renderer> => {
    const canvas = contexts.get(browser) ?? { context: browser.newContext(CONTEXT_OPTIONS), idle: [] };
    contexts.set(browser, canvas);
    const page = canvas.idle.pop() ?? (await (await canvas.context).newPage());
    try {
      const picture = await showing(episodes, storeUrl, state, check.path, layout, (url) =>
        photograph(page, url, check),
      );
      canvas.idle.push(page);
      return picture;
    } catch (error) {
      // If this page has crashed, so may the idle ones.
      await Promise.all([page, ...canvas.idle.splice(0)].map((each) => each.close()));
      throw error;
    }
  };
  return (state, check, layout) => turns.take(() => shared.use((browser) => draw(browser, state, check, layout)));
}

/** Not by `fetch`, which gives up on connecting after 10 s, even if this process was blocked for all of them. */
async function download(url: string): Promise<string> {
  const [response] = await once(get(url, { agent: false }), 'response');
  return text(response);
}

/** The same for two states whose page and pictures are the same. */
async function sourceOf(
  episodes: Episodes,
  storeUrl: string,
  state: State,
  check: VisualCheck,
  layout?: LayoutName,
): Promise<string> {
  const html = await showing(episodes, storeUrl, state, check.path, layout, download);
  const images = [...html.matchAll(/media\/(file_\d+)/g)].map(([, id = '']) => find(state.files, id)?.content);
  // A form's key is new each time, and never shows.
  const shown = html.replace(/name="_key" value="\w+"/g, '');
  return sha256(JSON.stringify([shown, images, check]));
}

/**
 * Where both sides of a check are the same shop page with the same pictures, it is drawn once. Nothing is remembered,
 * so a second look is a new drawing. The admin is left out, as its charts are not in its markup.
 */
export function shareDrawings(episodes: Episodes, storeUrl: string, render: Renderer): Renderer {
  const underWay = new Map<string, ReturnType<Renderer>>();
  return async (state, check, layout) => {
    if (!check.path.startsWith('/shop')) return render(state, check, layout);
    const source = await sourceOf(episodes, storeUrl, state, check);
    const drawing = underWay.get(source) ?? render(state, check).finally(() => underWay.delete(source));
    underWay.set(source, drawing);
    return drawing;
  };
}

const REMEMBERED_PICTURES = 32;

/** For an audit, whose many states mostly give the same page: each different page is drawn once. */
export function rememberPictures(episodes: Episodes, storeUrl: string, render: Renderer): Renderer {
  const pictures = new LruCache<string, ReturnType<Renderer>>(REMEMBERED_PICTURES);
  return async (state, check, layout) =>
    pictures.get(await sourceOf(episodes, storeUrl, state, check, layout), () => render(state, check, layout));
}
