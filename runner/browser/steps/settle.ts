import type { CDPSession, Page } from 'playwright';
import { bestEffort } from '../../system/waiting.ts';

/** A page that is still busy after this long is observed as it is. */
const SETTLE_TIMEOUT = 15_000;

/** Runs in the page. Resolves once `frames` frames have passed with nothing loading, moving or marked busy. */
async function stillness(frames: number): Promise<void> {
  const inView = (element: Element): boolean => {
    const { top, bottom, left, right } = element.getBoundingClientRect();
    return bottom > 0 && right > 0 && top < innerHeight && left < innerWidth;
  };
  const busy = (): boolean =>
    document.readyState !== 'complete' ||
    document.fonts.status === 'loading' ||
    document.querySelector('[aria-busy=true]')?.checkVisibility() === true ||
    [...document.images].some((image) => !image.complete && inView(image)) ||
    document
      .getAnimations()
      .some((each) => each.playState === 'running' && each.effect?.getComputedTiming().endTime !== Infinity);
  let calm = 0;
  const disturb = (): void => {
    calm = -1;
  };
  addEventListener('scroll', disturb, true);
  while (calm < frames) {
    await new Promise(requestAnimationFrame);
    calm = busy() ? 0 : calm + 1;
  }
  removeEventListener('scroll', disturb, true);
}

/**
 * Tells when a page has finished reacting. The page reports a navigation on the same CDP session that it answers on, so
 * once it has answered, any navigation that an action began is known.
 */
export class Settler {
  readonly #loading = new Set<string>();
  #onQuiet: (() => void) | undefined;
  /** How many new tabs the page has asked for since this was last reset. */
  tabsAsked = 0;

  private constructor(
    readonly page: Page,
    readonly session: CDPSession,
  ) {}

  static async watch(page: Page): Promise<Settler> {
    const session = await page.context().newCDPSession(page);
    const settler = new Settler(page, session);
    const stopped = ({ frameId }: { frameId: string }): void => {
      settler.#loading.delete(frameId);
      if (settler.#loading.size === 0) settler.#onQuiet?.();
    };
    session.on('Page.frameRequestedNavigation', ({ frameId, disposition }) => {
      if (disposition === 'currentTab') settler.#loading.add(frameId);
      else if (disposition !== 'download') settler.tabsAsked++;
    });
    session.on('Page.windowOpen', () => settler.tabsAsked++);
    session.on('Page.frameStartedLoading', ({ frameId }) => settler.#loading.add(frameId));
    session.on('Page.frameStoppedLoading', stopped);
    session.on('Page.navigatedWithinDocument', stopped);
    session.on('Page.frameDetached', stopped);
    session.on('Page.downloadWillBegin', stopped);
    for (const event of ['close', 'crash'] as const)
      page.on(event as 'close', () => {
        settler.#loading.clear();
        settler.#onQuiet?.();
      });
    await session.send('Page.enable');
    return settler;
  }

  /** Scrolling starts on the compositor, a frame or two before the page hears of it, so it takes more calm `frames`. */
  async settle(frames: number): Promise<void> {
    const deadline = Date.now() + SETTLE_TIMEOUT;
    const expression = `(${stillness})(${frames})`;
    while (Date.now() < deadline && !this.page.isClosed()) {
      const answer = this.session.send('Runtime.evaluate', { expression, awaitPromise: true });
      const still = await bestEffort(answer, deadline - Date.now());
      if (this.#loading.size > 0) await bestEffort(this.#quiet(), deadline - Date.now());
      else if (still) return;
      // A page that was replaced under the question is asked again. One that crashed makes this throw.
      else await this.page.waitForLoadState('domcontentloaded');
    }
    this.#loading.clear();
  }

  #quiet(): Promise<void> {
    return new Promise((resolve) => {
      this.#onQuiet = resolve;
    });
  }
}
