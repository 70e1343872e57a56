import type { CDPSession, Page } from 'playwright';
import { bestEffort } from '../system/waiting.ts';
import { untraced } from './playwright-internals.ts';

const TIMEOUT = 3000;

/** A session stays attached for as long as its page lives, since detaching one resets what the page emulates. */
const sessions = new WeakMap<Page, Promise<CDPSession>>();
const underWay = new WeakMap<Page, Promise<Buffer | undefined>>();

async function capture(page: Page): Promise<Buffer> {
  const session = sessions.get(page) ?? page.context().newCDPSession(page);
  sessions.set(page, session);
  const { data } = await (await session).send('Page.captureScreenshot', { format: 'jpeg', quality: 70 });
  return Buffer.from(data, 'base64');
}

/** Chromium may never answer for a picture that was asked for as the page went to another document. */
async function unlessLost(page: Page): Promise<Buffer | undefined> {
  let onLoad = (): void => undefined;
  const loaded = new Promise<undefined>((resolve) => {
    onLoad = () => resolve(undefined);
  });
  page.on('load', onLoad);
  const picture = await bestEffort(Promise.race([untraced(page, () => capture(page)), loaded]), TIMEOUT);
  page.off('load', onLoad);
  return picture;
}

/**
 * A JPEG of the page for an onlooker, or nothing if it is closed or hangs. Playwright's own screenshot would restyle the
 * page, hold up the agent's, and show in the trace. However many ask, a page takes one at a time.
 */
export function glanceAt(page: Page): Promise<Buffer | undefined> {
  const picture = underWay.get(page) ?? unlessLost(page).finally(() => underWay.delete(page));
  underWay.set(page, picture);
  return picture;
}
