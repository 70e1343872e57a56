import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright';
import { bestEffort, unlessAborted } from '../system/waiting.ts';
import { STUCK_SECONDS } from './crashes.ts';
import { untraced } from './playwright-internals.ts';

/** Playwright's own limit for a call. */
const USUAL = 30_000;

/** Most calls are over by then, and cost the page no question. */
const GRACE = 1000;

const BEAT = 100;

export interface Wait {
  timeout: 0;
  signal: AbortSignal;
}

/** Whether the page answers at all. An error is an answer too. */
async function drawsAFrame(page: Page): Promise<boolean> {
  const frame = untraced(page, () => page.evaluate(() => new Promise(requestAnimationFrame)));
  return !!(await bestEffort(Promise.allSettled([frame]), STUCK_SECONDS * 1000));
}

/**
 * A timeout in the page's own time: a beat counts only once the page has drawn a frame in it. So a busy machine, a
 * blocked process or a document that is slow to come stretches the limit as much as it slows the call.
 */
export async function patiently<T>(page: Page, call: (wait: Wait) => Promise<T>, milliseconds = USUAL): Promise<T> {
  const late = new AbortController();
  let isOver = false;
  const count = async (): Promise<void> => {
    for (let left = milliseconds - GRACE; left > 0 && !isOver; left -= BEAT) {
      const [answered] = await Promise.all([drawsAFrame(page), sleep(BEAT)]);
      if (!answered) return late.abort(new Error(`The browser did not answer in ${STUCK_SECONDS} s.`));
    }
    if (!isOver) late.abort(new Error(`Timeout ${milliseconds}ms exceeded.`));
  };
  const grace = setTimeout(count, GRACE);
  try {
    return await call({ timeout: 0, signal: late.signal });
  } finally {
    isOver = true;
    clearTimeout(grace);
  }
}

/** The promise's value, or undefined if it fails or takes longer in the page's own time. */
export const ifInTime = <T>(page: Page, work: Promise<T>, milliseconds?: number): Promise<T | undefined> =>
  patiently(page, ({ signal }) => unlessAborted(signal, () => work), milliseconds).catch(() => undefined);

export const visit = (page: Page, url: string): Promise<unknown> => patiently(page, (wait) => page.goto(url, wait));
