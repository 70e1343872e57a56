import type { CDPSession, Page, Request, Response } from 'playwright';
import type { VisualCheck } from '../../../graders/expectation.ts';
import type { Renderer } from '../../../graders/visual/grade-visual.ts';
import { CONTEXT_OPTIONS } from '../../browser/launch.ts';
import { bestEffort } from '../../system/waiting.ts';
import { takeReadings } from './readings.ts';

type Box = { x: number; y: number; width: number; height: number };

const TIMEOUT = 30_000;

const sessions = new WeakMap<Page, CDPSession>();

/** Playwright's own screenshots spend most of their time on compression. */
async function shootQuickly(page: Page, box: Box): Promise<Buffer> {
  const session = sessions.get(page) ?? (await page.context().newCDPSession(page));
  sessions.set(page, session);
  const [x, y] = [Math.floor(box.x), Math.floor(box.y)];
  const [right, bottom] = [Math.ceil(box.x + box.width), Math.ceil(box.y + box.height)];
  const clip = { x, y, width: right - x, height: bottom - y, scale: 1 };
  const { width, height } = page.viewportSize() ?? CONTEXT_OPTIONS.viewport;
  const captureBeyondViewport = right > width || bottom > height;
  const asked = session.send('Page.captureScreenshot', { clip, captureBeyondViewport, optimizeForSpeed: true });
  const shot = await bestEffort(asked, TIMEOUT);
  if (!shot) throw new Error('The browser gave no screenshot.');
  return Buffer.from(shot.data, 'base64');
}

async function drawRegion(page: Page, url: string, check: VisualCheck): ReturnType<Renderer> {
  await page.goto(url);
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
  const png = await (clip && !mask ? shootQuickly(page, clip) : shoot());
  return { png, regionFound: !!clip, ...(clip && (await takeReadings(page, check, shoot))) };
}

/** Opens the address, and draws the check's region of it. Without its styles, fonts or pictures, a wrong page could look right. */
export async function photograph(page: Page, url: string, check: VisualCheck): ReturnType<Renderer> {
  await page.setViewportSize(check.viewport ?? CONTEXT_OPTIONS.viewport);
  const lost: Request[] = [];
  const onResponse = (response: Response): void => {
    if (response.status() >= 500) lost.push(response.request());
  };
  const onFailure = (request: Request): void => {
    // Leaving the last page aborts what it was still loading.
    if (request.failure()?.errorText !== 'net::ERR_ABORTED') lost.push(request);
  };
  page.on('response', onResponse).on('requestfailed', onFailure);
  const shot = await drawRegion(page, url, check).finally(() =>
    page.off('response', onResponse).off('requestfailed', onFailure),
  );
  if (lost[0]) throw new Error(`${check.path} could not be rendered: its ${lost[0].resourceType()} did not load.`);
  return shot;
}
