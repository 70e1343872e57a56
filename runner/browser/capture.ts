import type { CDPSession, Page } from 'playwright';
import { unlessAborted } from '../system/waiting.ts';
import { patiently } from './patience.ts';
import { untraced } from './playwright-internals.ts';

export interface CaptureOptions {
  format?: 'png' | 'jpeg' | 'webp';
  quality?: number;
  clip?: { x: number; y: number; width: number; height: number; scale: number };
  captureBeyondViewport?: boolean;
}

/** A screenshot in base64, compressed for speed. Playwright's own spend most of their time on compression. */
export function captureFrame(
  page: Page,
  session: CDPSession,
  options: CaptureOptions = {},
  milliseconds?: number,
): Promise<string> {
  const untilTaken = async (signal: AbortSignal): Promise<string> => {
    for (;;) {
      signal.throwIfAborted();
      const asked = session.send('Page.captureScreenshot', { ...options, optimizeForSpeed: true });
      const shot = await asked.catch(() => undefined);
      if (shot) return shot.data;
      // On a busy machine, Chromium refuses until a new page's first frame has reached it. A closed page throws here.
      await untraced(page, () => page.evaluate(() => new Promise(requestAnimationFrame)));
    }
  };
  return patiently(page, ({ signal }) => unlessAborted(signal, () => untilTaken(signal)), milliseconds);
}
