import type { CDPSession, Page } from 'playwright';
import { unlessAborted } from '../../system/waiting.ts';
import { patiently } from '../patience.ts';

/** A page that is still busy after this much of its own time is observed as it is. */
const SETTLE_TIMEOUT = 15_000;

/** Runs in the page. Gives its title once `frames` frames have passed with nothing loading, moving or marked busy. */
async function stillness(frames: number): Promise<string> {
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
  return document.title;
}

const settlers = new WeakMap<Page, Promise<Settler>>();

/**
 * Tells when a page has finished reacting. The page reports a navigation on the same CDP session that it answers on, so
 * once it has answered, any navigation that an action began is known.
 */
export class Settler {
  readonly #loading = new Set<string>();
  #onQuiet: (() => void) | undefined;
  #settledTitle: string | undefined;
  #scaling: Promise<unknown> | undefined;
  /** How many new tabs the page has asked for since this was last reset. */
  tabsAsked = 0;

  private constructor(
    readonly page: Page,
    readonly session: CDPSession,
  ) {}

  static of(page: Page): Promise<Settler> {
    const settler = settlers.get(page) ?? Settler.#watch(page);
    settlers.set(page, settler);
    return settler;
  }

  static async #watch(page: Page): Promise<Settler> {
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
    session.on('Page.frameStartedLoading', ({ frameId }) => {
      settler.#loading.add(frameId);
      settler.#settledTitle = undefined;
    });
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
    const untilStill = async (signal: AbortSignal): Promise<void> => {
      while (!this.page.isClosed() && !signal.aborted) {
        const still = await this.ask<string>(`(${stillness})(${frames})`);
        if (this.#loading.size > 0) await this.#quiet();
        else if (still) {
          this.#settledTitle = still.value;
          return;
        }
        // A page that was replaced under the question is asked again. One that crashed makes this throw.
        else await this.page.waitForLoadState('domcontentloaded', { timeout: 0, signal });
      }
    };
    this.#settledTitle = undefined;
    await patiently(
      this.page,
      ({ signal }) =>
        unlessAborted(signal, () => untilStill(signal)).catch((error) => {
          if (!signal.aborted) throw error;
          this.#loading.clear();
        }),
      SETTLE_TIMEOUT,
    );
  }

  /** An expression's value, unless the page was replaced or closed meanwhile. No trace shows the question. */
  async ask<T>(expression: string): Promise<{ value?: T } | undefined> {
    const answer = this.session.send('Runtime.evaluate', { expression, awaitPromise: true });
    return (await answer.catch(() => undefined))?.result;
  }

  /** From the page itself, since Playwright gives a loading page's address as its title. One that has just settled has told it. */
  async title(): Promise<string> {
    const told = this.#settledTitle;
    this.#settledTitle = undefined;
    return told ?? (await this.ask<string>('document.title'))?.value ?? '';
  }

  /** A CDP session's screenshots heed only the scale that the same session has set, so it repeats the context's. */
  async captureAt(scale: number): Promise<void> {
    const size = this.page.viewportSize();
    if (!size) return;
    const screen = { screenWidth: size.width, screenHeight: size.height, mobile: false };
    this.#scaling ??= this.session.send('Emulation.setDeviceMetricsOverride', {
      ...size,
      ...screen,
      deviceScaleFactor: scale,
    });
    await this.#scaling;
  }

  #quiet(): Promise<void> {
    return new Promise((resolve) => {
      this.#onQuiet = resolve;
    });
  }
}
