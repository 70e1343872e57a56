import type { Page, Response } from 'playwright';
import { ifInTime, visit } from '../patience.ts';
import type { Point } from './dialects/spaces.ts';
import type { InputDriver, PerformedAction } from './input-driver.ts';

/** A tab as a fork reopens it: the very document that it got, which may be a form's reply, and what was done in it since. */
interface TabBookmark {
  /** From the episode's root. */
  path: string;
  document?: { status: number; headers: Record<string, string>; body: Buffer };
  /** Going back can leave a page scrolled with no action to show for it. */
  scrollY: number;
  performedActions: PerformedAction[];
}

export interface Bookmark {
  tabs: TabBookmark[];
  front: number;
  cursor: Point;
  clipboard: string;
}

const BODY_TIMEOUT = 5000;

/** Keeps what is needed to reopen a driver's tabs in another episode. */
export class Bookmarks {
  readonly #pages = new WeakMap<Page, { response?: Response; performedActions: PerformedAction[] }>();

  constructor(readonly driver: InputDriver) {
    driver.tabs.context.on('response', (response) => {
      const request = response.request();
      const isDownload = response.headers()['content-disposition']?.startsWith('attachment');
      if (!request.isNavigationRequest() || isDownload) return;
      try {
        const frame = request.frame();
        if (!frame.parentFrame()) this.#pages.set(frame.page(), { response, performedActions: [] });
      } catch {
        // A new tab's first request has no frame yet. Its page is simply fetched again.
      }
    });
  }

  /** Performs an action, and notes it if it left the same document in front. Only a new document can follow a write. */
  async perform(action: PerformedAction): Promise<PerformedAction> {
    const { tabs, keyboard } = this.driver;
    const [page, count, clipboard] = [tabs.front, tabs.all.length, keyboard.clipboard];
    const notes = this.#pages.get(page) ?? { performedActions: [] };
    this.#pages.set(page, notes);
    const performed = await this.driver.perform(action);
    const stayed = tabs.front === page && tabs.all.length === count && this.#pages.get(page) === notes;
    if (stayed && !['tab', 'wait', 'zoom', 'read'].includes(performed.type))
      notes.performedActions.push({ ...performed, clipboard });
    return performed;
  }

  async take(): Promise<Bookmark> {
    const { tabs, keyboard, cursor, rootUrl } = this.driver;
    const bookmarkOf = async (page: Page): Promise<TabBookmark> => {
      const { response, performedActions = [] } = this.#pages.get(page) ?? {};
      const body = response && (await ifInTime(page, response.body(), BODY_TIMEOUT));
      return {
        path: page.url().startsWith(rootUrl) ? page.url().slice(rootUrl.length) : '/admin',
        document: response && body && { status: response.status(), headers: response.headers(), body },
        scrollY: await page.evaluate(() => scrollY),
        performedActions: [...performedActions],
      };
    };
    const front = tabs.all.indexOf(tabs.front);
    return { tabs: await Promise.all(tabs.all.map(bookmarkOf)), front, cursor, clipboard: keyboard.clipboard };
  }

  async reopen(bookmark: Bookmark): Promise<void> {
    const { tabs, keyboard, rootUrl } = this.driver;
    // Whatever the actions set off, they must not write to the fork's store a second time.
    await tabs.context.route('**', (route) => (route.request().method() === 'GET' ? route.continue() : route.abort()));
    for (const [index, { path, document, scrollY, performedActions }] of bookmark.tabs.entries()) {
      const page = index === 0 ? tabs.front : await tabs.context.newPage();
      await page.route('**', (route) => (document ? route.fulfill(document) : route.continue()), { times: 1 });
      await tabs.settleAfter(() => visit(page, `${rootUrl}${path}`));
      for (const performed of performedActions) {
        keyboard.clipboard = performed.clipboard ?? '';
        await this.perform(performed);
      }
      await page.evaluate((top) => scrollTo({ top, behavior: 'instant' }), scrollY);
    }
    await tabs.context.unrouteAll();
    await tabs.settleAfter(() => tabs.show(tabs.at(bookmark.front)));
    keyboard.clipboard = bookmark.clipboard;
    this.driver.cursor = bookmark.cursor;
  }
}
