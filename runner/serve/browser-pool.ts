import type { Page } from 'playwright';
import { Refusal } from '../../server/engine/refusal.ts';
import { plural } from '../../server/values/text.ts';
import { WARM_UP_PATH } from '../../storefront/web/assets.ts';
import { captureFrame } from '../browser/capture.ts';
import { SharedBrowser } from '../browser/launch.ts';
import { visit } from '../browser/patience.ts';
import { type BrowserSession, openPage, openSession, sessionAt, type TraceLevel } from '../browser/session.ts';
import { Settler } from '../browser/steps/settle.ts';
import { stepTurns } from '../browser/turns.ts';
import type { Display } from '../input/display.ts';
import type { Limits } from './limits.ts';

/** A page in a context of its own, which has loaded the admin's styles and fonts and nothing of any episode. */
interface WarmPage {
  page: Page;
  forgetHistory(): Promise<unknown>;
}

/** The browser contexts that a server's episodes step in. None is ever used for a second episode. */
export class BrowserPool {
  readonly browser = new SharedBrowser();
  readonly #warm: Promise<WarmPage | undefined>[] = [];
  #taken = 0;
  #closed = false;

  constructor(
    readonly storeUrl: string,
    readonly trace: TraceLevel,
    readonly limits: Limits,
  ) {}

  async take(startUrl: string, display: Display): Promise<BrowserSession> {
    const { maxPages } = this.limits;
    if (this.#taken >= maxPages)
      throw new Refusal(
        'TOO_MANY_EPISODES',
        `The limit of ${plural(maxPages, 'open page')} is reached. Finish or delete an episode first.`,
      );
    this.#taken++;
    try {
      const session = await stepTurns.take(() => this.#open(startUrl, display));
      return { ...session, leave: (options) => session.leave(options).finally(() => this.#taken--) };
    } catch (error) {
      this.#taken--;
      throw error;
    }
  }

  /** Tops up the warm pages, and resolves once they are ready. Call it when nobody is waiting for the browser. */
  async warmUp(): Promise<void> {
    // A trace must begin before the styles are loaded, or its snapshots would lack them.
    while (!this.#closed && this.trace === 'off' && this.#warm.length < this.limits.warmPages)
      this.#warm.push(stepTurns.take(() => this.#warmPage()).catch(() => undefined));
    await Promise.all(this.#warm);
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.browser.close();
  }

  async #open(startUrl: string, display: Display): Promise<BrowserSession> {
    while (this.#warm.length > 0 && !display.viewport && !display.scale) {
      const warm = await this.#warm.shift();
      if (!warm) continue;
      try {
        const session = await sessionAt(warm.page, startUrl, 'off');
        // The browser takes its commands in order, so this is done before any action.
        warm.forgetHistory().catch(() => undefined);
        return session;
      } catch {
        // Its browser or its renderer died while it waited.
        await warm.page
          .context()
          .close()
          .catch(() => undefined);
      }
    }
    return this.browser.use((browser) => openSession(browser, startUrl, this.trace, display));
  }

  async #warmPage(): Promise<WarmPage> {
    const page = await this.browser.use((browser) => openPage(browser, 'off'));
    await visit(page, `${this.storeUrl}${WARM_UP_PATH}`);
    const { session } = await Settler.of(page);
    // A page's first screenshot costs more than its later ones.
    await captureFrame(page, session).catch(() => undefined);
    return { page, forgetHistory: () => session.send('Page.resetNavigationHistory') };
  }
}
