import type { BrowserContext, Page } from 'playwright';
import { patiently, visit } from '../patience.ts';
import { BadAction } from './dialects/actions.ts';
import { Settler } from './settle.ts';

const MAX_TABS = 8;

const NEW_TAB_TIMEOUT = 5000;

/** An episode's browser context as a window with tabs. A tab that opens comes to the front, as there is no tab strip to see it in. */
export class Tabs {
  readonly context: BrowserContext;
  #front: Page;

  constructor(
    first: Page,
    readonly homeUrl: string,
  ) {
    this.context = first.context();
    this.#front = first;
    this.context.on('page', (page) => {
      this.#front = page;
    });
  }

  get all(): Page[] {
    return this.context.pages();
  }

  get front(): Page {
    if (this.#front.isClosed()) this.#front = this.all.at(-1) ?? this.#front;
    return this.#front;
  }

  at(index: number): Page {
    const page = this.all[index];
    if (!page)
      throw new BadAction(
        `There is no tab ${index}. The tabs are numbered from 0 to ${this.all.length - 1}.`,
        'INVALID_TARGET',
      );
    return page;
  }

  async show(page: Page): Promise<void> {
    this.#front = page;
    await page.bringToFront();
  }

  /** The tab after or before the front one. */
  turn(by: number): Promise<void> {
    const { all } = this;
    return this.show(this.at((all.indexOf(this.front) + by + all.length) % all.length));
  }

  /** On the admin's home page, as there is no address bar. */
  async open(): Promise<void> {
    if (this.all.length >= MAX_TABS) throw this.#tooMany();
    await visit(await this.context.newPage(), this.homeUrl);
  }

  async close(page: Page = this.front): Promise<void> {
    if (this.all.length === 1) throw new BadAction('The last tab cannot be closed.', 'ACTION_FAILED');
    await page.close();
  }

  async travel(way: 'back' | 'forward' | 'reload'): Promise<void> {
    const page = this.front;
    if (way === 'reload') return void (await patiently(page, (wait) => page.reload(wait)));
    const { session } = await Settler.of(page);
    const { currentIndex, entries } = await session.send('Page.getNavigationHistory');
    // A new tab's history begins with an empty page.
    const url = entries[currentIndex + (way === 'back' ? -1 : 1)]?.url ?? 'about:blank';
    if (url === 'about:blank') throw new BadAction(`There is no page to go ${way} to.`, 'ACTION_FAILED');
    await patiently(page, (wait) => (way === 'back' ? page.goBack(wait) : page.goForward(wait)));
  }

  /** Does something in the front tab, and waits for all that it sets off. */
  async settleAfter(act: () => Promise<unknown>, frames = 1): Promise<void> {
    const [settler, before] = [await Settler.of(this.front), this.all];
    settler.tabsAsked = 0;
    await act();
    await settler.settle(frames);
    if (settler.tabsAsked > 0 && this.all.every((page) => before.includes(page))) await this.#newTab(settler.page);
    if (this.all.length > MAX_TABS) {
      await this.front.close();
      await this.show(settler.page);
      throw this.#tooMany();
    }
    const { front } = this;
    if (front === settler.page) return;
    await patiently(front, (wait) => front.waitForLoadState('domcontentloaded', wait));
    await (await Settler.of(front)).settle(1);
  }

  /** A tab that was asked for may never come. */
  #newTab(page: Page): Promise<unknown> {
    return patiently(page, (wait) => this.context.waitForEvent('page', wait), NEW_TAB_TIMEOUT).catch(() => undefined);
  }

  #tooMany(): BadAction {
    return new BadAction(`At most ${MAX_TABS} tabs can be open. Close one first.`, 'ACTION_FAILED');
  }
}
