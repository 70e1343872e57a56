import type { Browser } from 'playwright';
import type { Display } from '../input/display.ts';
import { type BrowserOptions, CONTEXT_OPTIONS } from './launch.ts';

// A tab that a CDP client opens is in none of Playwright's contexts, so it has the browser's own size, zone and language.

/** Chromium takes no less for a whole browser. */
const MIN_SCALE = 0.5;

/** Gives the browser itself what `contextOptionsFor` gives a context. A client can still emulate something else. */
export function launchOptionsFor({
  viewport: { width, height } = CONTEXT_OPTIONS.viewport,
  scale = 1,
}: Display = {}): Required<Pick<BrowserOptions, 'args' | 'env'>> {
  const { locale, timezoneId } = CONTEXT_OPTIONS;
  const factor = Math.max(scale, MIN_SCALE);
  return {
    args: [
      `--window-size=${width},${height}`,
      `--screen-info={${Math.round(width * factor)}x${Math.round(height * factor)}}`,
      `--force-device-scale-factor=${factor}`,
      '--force-prefers-reduced-motion',
      `--lang=${locale}`,
      `--accept-lang=${locale}`,
    ],
    env: { TZ: timezoneId, LANGUAGE: locale.replace('-', '_') },
  };
}

/** A full browser takes its toolbar out of the window's size, so each new tab's window is fitted to the page. */
export async function fitNewTabs(
  browser: Browser,
  { viewport = CONTEXT_OPTIONS.viewport }: Display = {},
): Promise<void> {
  const session = await browser.newBrowserCDPSession();
  const fit = async (targetId: string): Promise<void> => {
    const { windowId } = await session.send('Browser.getWindowForTarget', { targetId });
    await session.send('Browser.setContentsSize', { windowId, ...viewport });
  };
  await session.send('Target.setDiscoverTargets', { discover: true, filter: [{ type: 'page' }] });
  // The tab may be closed by then.
  session.on('Target.targetCreated', ({ targetInfo }) => fit(targetInfo.targetId).catch(() => undefined));
}
