import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import type { Browser, BrowserContext, Page } from 'playwright';
import type { Display } from '../input/display.ts';
import { removeFolder, scratchFolder } from '../system/scratch.ts';
import { bestEffort } from '../system/waiting.ts';
import { type CrashWatch, watchContext } from './crashes.ts';
import { contextOptionsFor } from './launch.ts';
import { visit } from './patience.ts';
import type { TraceFiles } from './playwright-internals.ts';
import { recordingTurns } from './turns.ts';

/** `full` adds the film strip to the DOM snapshots. `off` keeps only the store's side. */
export type TraceLevel = 'full' | 'dom' | 'off';

export interface Recording {
  traceFiles: TraceFiles;
  /** A trace was asked for, and could not be read whole. */
  traceLost?: boolean;
  /** The page as the agent left it. */
  screenshot?: Buffer;
}

/** A fresh browser context for one attempt, signed in and being traced. */
export interface BrowserSession extends Pick<CrashWatch, 'crash' | 'crashed'> {
  page: Page;
  /** For an agent in another process. */
  endpoints?: { cdpUrl: string; cdpWsUrl: string; playwrightEndpoint: string };
  /** For an agent in another process, which may open contexts of its own. */
  contexts?(): BrowserContext[];
  /** Called when the agent is kept waiting for work of Shopdrill's. */
  onDelay?: (work: Promise<unknown>) => void;
  /** With `discard`, nothing is recorded. */
  leave(options?: { discard?: boolean }): Promise<Recording>;
}

export const TIDY_TIMEOUT = 20_000;

export const traceOptions = (level: TraceLevel): { snapshots: boolean; screenshots: boolean } => ({
  snapshots: true,
  screenshots: level === 'full',
});

export const newestPage = (contexts: readonly BrowserContext[]): Page | undefined =>
  contexts.flatMap((context) => context.pages()).findLast((each) => each.url() !== 'about:blank');

export const lastScreenshot = (contexts: readonly BrowserContext[]): Promise<Buffer | undefined> =>
  bestEffort(newestPage(contexts)?.screenshot({ timeout: 0 }), TIDY_TIMEOUT);

/** An empty page in a fresh context, which is being traced. */
export async function openPage(browser: Browser, level: TraceLevel, display?: Display): Promise<Page> {
  const context = await browser.newContext(contextOptionsFor(display));
  if (level !== 'off') await context.tracing.start(traceOptions(level));
  return context.newPage();
}

async function stopTrace(context: BrowserContext): Promise<TraceFiles> {
  const folder = await scratchFolder();
  try {
    const path = join(folder, 'trace.zip');
    await context.tracing.stop({ path });
    return unzipSync(await readFile(path));
  } finally {
    await removeFolder(folder);
  }
}

async function record(context: BrowserContext, level: TraceLevel): Promise<Recording> {
  const screenshot = await lastScreenshot([context]);
  const traceFiles = level === 'off' ? {} : await bestEffort(stopTrace(context), TIDY_TIMEOUT);
  return { screenshot, traceFiles: traceFiles ?? {}, traceLost: !traceFiles };
}

/** Takes a page of `openPage` to an episode. */
export async function sessionAt(page: Page, startUrl: string, level: TraceLevel): Promise<BrowserSession> {
  const context = page.context();
  await visit(page, startUrl);
  const { stopWatching, ...crashes } = watchContext(context);
  return {
    page,
    ...crashes,
    async leave({ discard } = {}) {
      stopWatching();
      const recording = discard ? { traceFiles: {} } : await recordingTurns.take(() => record(context, level));
      await bestEffort(context.close(), TIDY_TIMEOUT);
      return recording;
    },
  };
}

/** For Shopdrill's own agents, which can share a browser. */
export const openSession = async (
  browser: Browser,
  startUrl: string,
  level: TraceLevel,
  display?: Display,
): Promise<BrowserSession> => sessionAt(await openPage(browser, level, display), startUrl, level);
