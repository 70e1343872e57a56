import type { CDPSession, Page, Request, Response } from 'playwright';
import type { VisualCheck } from '../../../graders/expectation.ts';
import type { Renderer } from '../../../graders/visual/grade-visual.ts';
import { captureFrame } from '../../browser/capture.ts';
import { CONTEXT_OPTIONS } from '../../browser/launch.ts';
import { patiently, visit } from '../../browser/patience.ts';
import { takeReadings } from './readings.ts';

type Box = { x: number; y: number; width: number; height: number };

const sessions = new WeakMap<Page, CDPSession>();

async function shootQuickly(page: Page, box: Box): Promise<Buffer> {
  const session = sessions.get(page) ?? (await page.context().newCDPSession(page));
  sessions.set(page, session);
  const [x, y] = [Math.floor(box.x), Math.floor(box.y)];
  const [right, bottom] = [Math.ceil(box.x + box.width), Math.ceil(box.y + box.height)];
  const clip = { x, y, width: right - x, height: bottom - y, scale: 1 };
  const { width, height } = page.viewportSize() ?? CONTEXT_OPTIONS.viewport;
  const captureBeyondViewport = right > width || bottom > height;
  return Buffer.from(await captureFrame(page, session, { clip, captureBeyondViewport }), 'base64');
}

/** Runs in the page. Paints over the masks, and gives the region's box if it has one, and the page's. */
async function prepare({
  region,
  masks = [],
}: Pick<VisualCheck, 'region' | 'masks'>): Promise<{ box?: Box; whole: Box }> {
  // A font starts to load only once the page is laid out.
  document.body.getBoundingClientRect();
  await document.fonts.ready;
  const boxOf = (element: Element): Box => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: x + scrollX, y: y + scrollY, width, height };
  };
  const root = document.documentElement;
  const [box] = [...document.querySelectorAll(region)].map(boxOf);
  const whole = { x: 0, y: 0, width: root.scrollWidth, height: root.scrollHeight };
  for (const { x, y, width, height } of masks.flatMap((mask) => [...document.querySelectorAll(mask)].map(boxOf))) {
    const place = `left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px`;
    root.appendChild(document.createElement('div')).style.cssText =
      `position: absolute; z-index: 2147483647; background: #f0f; ${place}`;
  }
  return { box: box?.width && box.height ? box : undefined, whole };
}

async function drawRegion(page: Page, url: string, check: VisualCheck): ReturnType<Renderer> {
  // The load waits for the pictures, and the browser decodes each before it draws a frame that shows it.
  await visit(page, url);
  const { box, whole } = await page.evaluate(prepare, { region: check.region, masks: check.masks });
  const png = await shootQuickly(page, box ?? whole);
  const shootWith = (style: string): Promise<Buffer> =>
    patiently(page, (wait) => page.screenshot({ fullPage: true, clip: box, style, ...wait }));
  return { png, regionFound: !!box, ...(box && (await takeReadings(page, check, shootWith))) };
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
