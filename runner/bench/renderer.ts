import type { Browser, BrowserContext, Page } from 'playwright';
import type { VisualCheck } from '../../graders/expectation.ts';
import type { Renderer } from '../../graders/visual/grade-visual.ts';
import { episodePath } from '../../server/app.ts';
import { sha256 } from '../../server/engine/hash.ts';
import { Store } from '../../server/engine/store.ts';
import { find } from '../../server/engine/table.ts';
import type { Episodes } from '../../server/episodes/episodes.ts';
import { STAFF } from '../../server/store/office/roles.ts';
import type { State } from '../../server/store/state.ts';
import { Recent } from '../../server/values/recent.ts';
import { CONTEXT_OPTIONS, type SharedBrowser } from '../browser/launch.ts';
import { takeReadings } from './readings.ts';

async function photograph(page: Page, url: string, check: VisualCheck): ReturnType<Renderer> {
  await page.setViewportSize(check.viewport ?? CONTEXT_OPTIONS.viewport);
  const response = await page.goto(url);
  if (!response || response.status() >= 500) throw new Error(`${check.path} could not be rendered.`);
  const clip = await page.evaluate(async (selector) => {
    // A font starts to load only once the page is laid out.
    document.body.getBoundingClientRect();
    await Promise.all([
      document.fonts.ready,
      ...[...document.images].map((image) => image.decode().catch(() => undefined)),
    ]);
    const box = document.querySelector(selector)?.getBoundingClientRect();
    return box?.width && box.height ? { x: box.x, y: box.y, width: box.width, height: box.height } : undefined;
  }, check.region);
  const mask = check.masks?.map((selector) => page.locator(selector));
  const shoot = (style?: string): Promise<Buffer> => page.screenshot({ fullPage: true, clip, mask, style });
  return { png: await shoot(), regionFound: !!clip, ...(clip && (await takeReadings(page, check, shoot))) };
}

/** Runs `work` on the address of a state's page, which exists only meanwhile and takes no writes. */
async function showing<T>(
  episodes: Episodes,
  storeUrl: string,
  state: State,
  path: string,
  work: (url: string) => Promise<T>,
): Promise<T> {
  const store = new Store(state, STAFF.owner);
  store.close();
  const episode = episodes.open({ store, interface: 'browser', assignment: null });
  try {
    return await work(`${storeUrl}${episodePath(episode)}${path}`);
  } finally {
    episodes.free(episode);
  }
}

/** Draws states in a browser that no agent has touched. */
export function createRenderer(episodes: Episodes, storeUrl: string, shared: SharedBrowser): Renderer {
  const contexts = new WeakMap<Browser, { context: Promise<BrowserContext>; idle: Page[] }>();
  const draw = async (browser: Browser, state: State, check: VisualCheck): ReturnType<Renderer> => {
    const studio = contexts.get(browser) ?? { context: browser.newContext(CONTEXT_OPTIONS), idle: [] };
    contexts.set(browser, studio);
    const page = studio.idle.pop() ?? (await (await studio.context).newPage());
    try {
      const picture = await showing(episodes, storeUrl, state, check.path, (url) => photograph(page, url, check));
      studio.idle.push(page);
      return picture;
    } catch (error) {
      // If this page has crashed, so may the idle ones.
      await Promise.all([page, ...studio.idle.splice(0)].map((each) => each.close()));
      throw error;
    }
  };
  return (state, check) => shared.use((browser) => draw(browser, state, check));
}

const REMEMBERED_PICTURES = 32;

/** For an audit, whose many states mostly give the same page: each different page is drawn once. */
export function rememberPictures(episodes: Episodes, storeUrl: string, render: Renderer): Renderer {
  const pictures = new Recent<string, ReturnType<Renderer>>(REMEMBERED_PICTURES);
  return async (state, check) => {
    const html = await showing(episodes, storeUrl, state, check.path, async (url) => (await fetch(url)).text());
    const images = [...html.matchAll(/media\/(file_\d+)/g)].map(([, id = '']) => find(state.files, id)?.content);
    // A form's key is new each time, and never shows.
    const shown = html.replace(/name="_key" value="\w+"/g, '');
    return pictures.get(sha256(JSON.stringify([shown, images, check])), () => render(state, check));
  };
}
