import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import type { Browser, BrowserContext, Page } from 'playwright';
import { bestEffort } from '../waiting.ts';
import { type CrashWatch, watchContext } from './crashes.ts';
import { contextOptionsFor, type Display } from './display.ts';

/** `full` adds the film strip to the DOM snapshots. `off` keeps only the store's side of the story. */
export const TRACE_LEVELS = ['full', 'dom', 'off'] as const;
export type TraceLevel = (typeof TRACE_LEVELS)[number];

export interface Recording {
  /** The files of a Playwright trace, by their names in its zip. */
  traceFiles: Record<string, Uint8Array>;
  /** The page as the agent left it. */
  screenshot?: Buffer;
}

/** A fresh browser context for one attempt, signed in and being traced. */
export interface Seat extends Pick<CrashWatch, 'crash' | 'crashed'> {
  page: Page;
  /** For an agent in another process. */
  endpoints?: { cdpUrl: string; playwrightEndpoint: string };
  leave(): Promise<Recording>;
}

export const TIDY_TIMEOUT = 20_000;

export const scratchFolder = (): Promise<string> => mkdtemp(join(tmpdir(), 'drill-'));

export const removeFolder = (path: string): Promise<void> => rm(path, { recursive: true, force: true, maxRetries: 3 });

export const traceOptions = (level: TraceLevel): { snapshots: boolean; screenshots: boolean } => ({
  snapshots: true,
  screenshots: level === 'full',
});

export function lastScreenshot(contexts: readonly BrowserContext[]): Promise<Buffer | undefined> {
  const page = contexts.flatMap((context) => context.pages()).findLast((each) => each.url() !== 'about:blank');
  return bestEffort(page?.screenshot({ timeout: 5000 }), 6000);
}

/** For Shopdrill's own agents, which can share a browser. */
export async function takeSeat(
  browser: Browser,
  startUrl: string,
  level: TraceLevel,
  display?: Display,
): Promise<Seat> {
  const context = await browser.newContext(contextOptionsFor(display));
  if (level !== 'off') await context.tracing.start(traceOptions(level));
  const page = await context.newPage();
  await page.goto(startUrl);
  const { stopWatching, ...crashes } = watchContext(context);
  return {
    page,
    ...crashes,
    async leave() {
      stopWatching();
      const screenshot = await lastScreenshot([context]);
      const folder = await scratchFolder();
      const path = join(folder, 'trace.zip');
      const saving = level === 'off' ? undefined : context.tracing.stop({ path }).then(() => readFile(path));
      const zip = await bestEffort(saving, TIDY_TIMEOUT);
      await bestEffort(context.close(), TIDY_TIMEOUT);
      await removeFolder(folder);
      return { screenshot, traceFiles: zip ? unzipSync(zip) : {} };
    },
  };
}
