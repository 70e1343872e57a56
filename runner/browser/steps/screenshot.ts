import type { Sharp } from 'sharp';
import type { Size } from '../../input/display.ts';
import { captureFrame } from '../capture.ts';
import { patiently } from '../patience.ts';
import { type Action, BadAction } from './dialects/actions.ts';
import type { InputDriver } from './input-driver.ts';
import type { Encoding } from './request.ts';
import { Settler } from './settle.ts';

const QUICK_TIMEOUT = 5000;

const USUAL_QUALITY = 80;

type Region = Extract<Action, { type: 'zoom' }>['region'];

/** The part of a region that is on the screen. */
export function cropFor([x0, y0, x1, y1]: Region, frame: Size): Size & { left: number; top: number } {
  const [left, top] = [Math.max(0, Math.floor(x0)), Math.max(0, Math.floor(y0))];
  const width = Math.min(frame.width, Math.ceil(x1)) - left;
  const height = Math.min(frame.height, Math.ceil(y1)) - top;
  if (width < 1 || height < 1)
    throw new BadAction('Give a region on the screen, as [left, top, right, bottom].', 'INVALID_TARGET');
  return { left, top, width, height };
}

const open = async (base64: string): Promise<Sharp> => (await import('sharp')).default(Buffer.from(base64, 'base64'));

/** As in Chromium, a WebP of the top quality is lossless. */
async function encode(picture: Sharp, { format, quality = USUAL_QUALITY }: Encoding): Promise<string> {
  const options = { png: {}, jpeg: { quality }, webp: { quality, lossless: quality === 100, effort: 0 } };
  return (await picture.toFormat(format, options[format]).toBuffer()).toString('base64');
}

export const convert = async (base64: string, encoding: Encoding): Promise<string> =>
  encode(await open(base64), encoding);

/** A PNG's header says it, which spares the usual step the loading of sharp. */
async function sizeOf(base64: string, { format }: Encoding): Promise<Size> {
  if (format !== 'png') return (await open(base64)).metadata();
  const header = Buffer.from(base64.slice(0, 32), 'base64');
  return { width: header.readUInt32BE(16), height: header.readUInt32BE(20) };
}

/** Straight from the browser's encoder, compressed for speed. */
async function captureQuickly({ tabs, scale }: InputDriver, { format, quality }: Encoding): Promise<string> {
  const settler = await Settler.of(tabs.front);
  if (scale !== 1) await settler.captureAt(scale);
  const lossy = format !== 'png' && { quality: quality ?? USUAL_QUALITY };
  return captureFrame(settler.page, settler.session, { format, ...lossy }, QUICK_TIMEOUT);
}

async function capture(driver: InputDriver, encoding: Encoding): Promise<string> {
  const { tabs, frame } = driver;
  const quick = await captureQuickly(driver, encoding).catch(() => undefined);
  const size = quick ? await sizeOf(quick, encoding) : undefined;
  if (quick && size?.width === frame.width && size.height === frame.height) return quick;
  // Playwright's own way takes twice the work, but it copes with a page that is being replaced, or a window of another size.
  const page = tabs.front;
  const png = (await patiently(page, (wait) => page.screenshot({ caret: 'initial', ...wait }))).toString('base64');
  return encoding.format === 'png' ? png : convert(png, encoding);
}

/** The front tab in base64, or a region of it enlarged. */
export async function screenshotOf(driver: InputDriver, encoding: Encoding, region?: Region): Promise<string> {
  if (!region) return capture(driver, encoding);
  const { frame } = driver;
  const whole = await open(await capture(driver, { format: 'png' }));
  return encode(whole.extract(cropFor(region, frame)).resize({ ...frame, fit: 'inside' }), encoding);
}
