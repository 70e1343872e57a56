import { extname } from 'node:path';
import { getMimeType } from 'hono/utils/mime';
import type { Locator, Page } from 'playwright';
import { type Display, frameOf, type Size } from '../../input/display.ts';
import { visit } from '../patience.ts';
import { type Action, BadAction } from './dialects/actions.ts';
import type { Point } from './dialects/spaces.ts';
import { chooseOption, findByRef, onceUsable, setValue } from './elements.ts';
import { Keyboard } from './keyboard.ts';
import { Tabs } from './tabs.ts';

/** An action that was carried out, in a form that a fork can repeat. */
export type PerformedAction = Action & { selector?: string; clipboard?: string };

/** Calm frames to wait for after the wheel. */
const SCROLL_FRAMES = 3;

const DRAG_STEPS = 5;

/** The browser, mouse and keyboard that one episode's actions work. Coordinates are screenshot pixels. */
export class InputDriver {
  readonly tabs: Tabs;
  readonly keyboard: Keyboard;
  readonly frame: Size;
  readonly scale: number;
  cursor: Point;

  /** `rootUrl` is the episode's, with no slash at its end. */
  constructor(
    page: Page,
    readonly rootUrl: string,
    display: Display,
  ) {
    this.tabs = new Tabs(page, `${rootUrl}/admin`);
    this.keyboard = new Keyboard(this.tabs);
    this.frame = frameOf(display);
    this.scale = display.scale ?? 1;
    this.cursor = { x: Math.floor(this.frame.width / 2), y: Math.floor(this.frame.height / 2) };
  }

  /** Carries out an action and waits for the page to settle. */
  async perform(action: PerformedAction): Promise<PerformedAction> {
    const page = this.tabs.front;
    const ref = 'ref' in action ? action.ref : undefined;
    const found = action.selector
      ? { element: page.locator(action.selector), selector: action.selector }
      : ref === undefined
        ? undefined
        : await findByRef(page, ref);
    await this.keyboard.holding('hold' in action ? action.hold : undefined, () =>
      this.#act(action, found?.element as Locator),
    );
    return { ...action, selector: found?.selector };
  }

  /** `element` is there whenever the action has a ref. */
  async #act(action: Action, element: Locator): Promise<void> {
    const { tabs, keyboard } = this;
    const page = tabs.front;
    const { mouse } = page;
    switch (action.type) {
      case 'click':
        return tabs.settleAfter(async () => {
          const options = { button: action.button, clickCount: action.count };
          if (element) return onceUsable(element, (wait) => element.click({ ...options, ...wait }));
          const { x, y } = this.#aim(action);
          await mouse.click(x, y, options);
        });
      case 'move':
        return tabs.settleAfter(() => this.#moveTo(action, element));
      case 'mouse_down':
      case 'mouse_up':
        return tabs.settleAfter(async () => {
          await this.#moveTo(action, element, DRAG_STEPS);
          await mouse[action.type === 'mouse_down' ? 'down' : 'up']({ button: action.button });
        });
      case 'drag':
        return tabs.settleAfter(async () => {
          for (const [index, { x, y }] of action.path.map((point) => this.#aim(point)).entries()) {
            await mouse.move(x, y, { steps: index === 0 ? 1 : DRAG_STEPS });
            if (index === 0) await mouse.down();
          }
          await mouse.up();
        });
      case 'scroll':
        return tabs.settleAfter(async () => {
          await this.#moveTo(action, element);
          if (action.dx || action.dy) await mouse.wheel(action.dx / this.scale, action.dy / this.scale);
        }, SCROLL_FRAMES);
      case 'type':
        if (element) await onceUsable(element, (wait) => element.focus(wait));
        else if (action.x !== undefined || action.y !== undefined)
          await this.#act({ type: 'click', x: action.x, y: action.y, button: 'left', count: 1 }, element);
        return keyboard.type(action.text);
      case 'keys':
        return keyboard.press(action.keys, action.repeat);
      case 'key_down':
        return keyboard.down(action.keys);
      case 'key_up':
        return keyboard.up(action.keys);
      case 'tab':
        return tabs.settleAfter(() => tabs.show(tabs.at(action.index)));
      case 'new_tab':
        return tabs.settleAfter(() => tabs.open());
      case 'close_tab':
        return tabs.settleAfter(() => tabs.close(action.index === undefined ? page : tabs.at(action.index)));
      case 'back':
      case 'forward':
      case 'reload':
        return tabs.settleAfter(() => tabs.travel(action.type));
      case 'fill':
        return tabs.settleAfter(() => setValue(element, action.text));
      case 'select':
        return tabs.settleAfter(() => chooseOption(element, action.option));
      case 'navigate':
        return tabs.settleAfter(() => visit(page, this.#within(action.url)));
      case 'upload': {
        const { name, base64, mimeType = getMimeType(extname(name).toLowerCase())?.split(';')[0] ?? '' } = action;
        const file = { name, mimeType, buffer: Buffer.from(base64, 'base64') };
        return tabs.settleAfter(() => onceUsable(element, (wait) => element.setInputFiles(file, wait)));
      }
      default:
        return tabs.settleAfter(async () => undefined);
    }
  }

  /** Takes the pointer to a point, and returns that in CSS pixels. With no point it stays where it is. */
  #aim({ x, y }: Partial<Point>): Point {
    const { width, height } = this.frame;
    if ((x === undefined) !== (y === undefined)) throw new BadAction('Give both x and y.');
    if (x !== undefined && y !== undefined) {
      if (x < 0 || y < 0 || x >= width || y >= height)
        throw new BadAction(
          `(${x}, ${y}) is outside the screenshot, which is ${width} by ${height} pixels.`,
          'INVALID_TARGET',
        );
      this.cursor = { x, y };
    }
    return { x: this.cursor.x / this.scale, y: this.cursor.y / this.scale };
  }

  async #moveTo(point: Partial<Point>, element: Locator | undefined, steps = 1): Promise<void> {
    if (element) return onceUsable(element, (wait) => element.hover(wait));
    const { x, y } = this.#aim(point);
    await this.tabs.front.mouse.move(x, y, { steps });
  }

  /** `/admin/orders` is taken from the episode's root, and any other address as a link on the page would be. */
  #within(address: string): string {
    const root = new URL(`${this.rootUrl}/`);
    const fromRoot = /^\/(?!\/)/.test(address) && !address.startsWith(root.pathname);
    const url = fromRoot ? URL.parse(`.${address}`, root.href) : URL.parse(address, this.tabs.front.url());
    // Behind a proxy, the agent knows the episode under another host and prefix.
    const start = url?.protocol.startsWith('http') ? `${url.pathname}/`.indexOf(root.pathname) : -1;
    if (!url || start < 0)
      throw new BadAction('Only the pages of this store can be opened, such as /admin/orders.', 'INVALID_TARGET');
    return `${root.origin}${url.pathname.slice(start)}${url.search}${url.hash}`;
  }
}
