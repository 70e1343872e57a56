import type { Size } from '../../input/display.ts';
import { patiently } from '../patience.ts';
import type { Action, ActionErrorCode } from './dialects/actions.ts';
import type { Point } from './dialects/spaces.ts';
import type { InputDriver } from './input-driver.ts';
import { textOf } from './page-text.ts';
import type { StepRequest } from './request.ts';
import { screenshotOf } from './screenshot.ts';
import { Settler } from './settle.ts';
import type { Termination } from './termination.ts';

/** What the agent sees. The fields from `snapshot` on are left out in `pixels`. */
export interface View {
  /** In base64. A PNG, unless another format was asked for. */
  screenshot?: string;
  /** The size of a whole screenshot, in the pixels that coordinates count. */
  viewport: Size;
  cursor: Point;
  tabs: { index: number; title: string; active: boolean }[];
  /** The accessibility tree, with refs. */
  snapshot?: string;
  url?: string;
  /** The page's visible text and what its fields hold, after the action `read`. */
  text?: string;
}

export interface Observation extends View, Termination {
  /** Why an action failed. Those after it in the request were skipped. */
  error?: string;
  errorCode?: ActionErrorCode;
  /** How many actions the episode has taken. */
  steps: number;
  /** The episode takes no more actions, not even `finish`. */
  done: boolean;
}

/** `last` is the request's last action, which may ask for a closer look or for the text. */
export async function observe(
  driver: InputDriver,
  wanted: StepRequest['observe'],
  hasDom: boolean,
  last?: Action,
): Promise<View> {
  const { tabs, frame, cursor } = driver;
  const page = tabs.front;
  const [screenshot, snapshot, text, titles] = await Promise.all([
    wanted.screenshot ? screenshotOf(driver, wanted, last?.type === 'zoom' ? last.region : undefined) : undefined,
    hasDom && wanted.snapshot ? patiently(page, (wait) => page.ariaSnapshot({ mode: 'ai', ...wait })) : undefined,
    hasDom && last?.type === 'read' ? textOf(page) : undefined,
    Promise.all(tabs.all.map(async (tab) => (await Settler.of(tab)).title())),
  ]);
  return {
    screenshot,
    viewport: frame,
    cursor,
    tabs: titles.map((title, index) => ({ index, title, active: tabs.all[index] === page })),
    ...(hasDom && { snapshot, url: page.url(), text }),
  };
}
