import type { ChildProcess } from 'node:child_process';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import type { Browser, BrowserContext } from 'playwright';
import { HarnessError } from '../errors.ts';
import { bestEffort, unlessAborted } from '../waiting.ts';

const TIMEOUT = 20_000;
const STUCK_SECONDS = 120;

export const CRASHED = { by: 'harness', error: 'The browser crashed.' } as const;

export interface CrashWatch {
  /** Aborted when the browser, or one of the seat's pages, dies through no act of the agent's. */
  crash: AbortSignal;
  /** Whether it has. This asks the browser, as a call can fail before the news of the crash arrives. */
  crashed(): Promise<boolean>;
  /** Call it before closing the browser. */
  stopWatching(): void;
}

/** After a round trip, Playwright knows of a death that came before it. */
export async function isAlive(browser: Browser): Promise<boolean> {
  await bestEffort(
    browser.newBrowserCDPSession().then((session) => session.detach()),
    TIMEOUT,
  );
  return browser.isConnected();
}

/** For short work that opens a page. Playwright never answers `newPage` if the browser dies halfway through it. */
export async function whileAlive<T>(browser: Browser, work: (browser: Browser) => Promise<T>): Promise<T> {
  const end = new AbortController();
  const onGone = (): void => end.abort(new HarnessError(CRASHED.error));
  const onStuck = (): void => end.abort(new HarnessError(`The browser did not answer in ${STUCK_SECONDS} s.`));
  const timer = setTimeout(onStuck, STUCK_SECONDS * 1000);
  browser.on('disconnected', onGone);
  try {
    return await unlessAborted(end.signal, () => work(browser));
  } finally {
    clearTimeout(timer);
    browser.off('disconnected', onGone);
  }
}

function watch(browser: Browser, endedBadly: () => Promise<boolean>): CrashWatch & { note(): void } {
  const crash = new AbortController();
  let watching = true;
  let judged: Promise<void> | undefined;
  const note = (): void => {
    if (watching) crash.abort();
  };
  const onGone = (): void => {
    judged = bestEffort(endedBadly(), TIMEOUT).then((badly) => (badly ? note() : undefined));
  };
  if (browser.isConnected()) browser.on('disconnected', onGone);
  else onGone();
  return {
    note,
    crash: crash.signal,
    async crashed() {
      if (watching && !crash.signal.aborted && !(await isAlive(browser))) await judged;
      return crash.signal.aborted;
    },
    stopWatching() {
      watching = false;
      browser.off('disconnected', onGone);
    },
  };
}

/** For a context in a shared browser, which no agent can close. */
export function watchContext(context: BrowserContext): CrashWatch {
  const { note, ...crashes } = watch(context.browser() as Browser, async () => true);
  for (const page of context.pages()) page.on('crash', note);
  context.on('page', (page) => page.on('crash', note));
  return crashes;
}

/** For an agent's own browser, with the pages that it opens over CDP too. `endedBadly` tells a death from the agent's closing it. */
export async function watchBrowser(browser: Browser, endedBadly: () => Promise<boolean>): Promise<CrashWatch> {
  const { note, ...crashes } = watch(browser, endedBadly);
  const session = await browser.newBrowserCDPSession();
  session.on('Target.targetCrashed', note);
  await session.send('Target.setDiscoverTargets', { discover: true, filter: [{ type: 'page' }] });
  return crashes;
}

/** Playwright keeps a browser's process to itself, so it is picked out, by an argument, as Node starts it. */
export async function launchWatched(
  launch: (mark: string) => Promise<Browser>,
): Promise<{ browser: Browser; endedBadly(): Promise<boolean> }> {
  const mark = `--shopdrill-seat=${crypto.randomUUID()}`;
  const started: ChildProcess[] = [];
  const onStart = (message: unknown): void => void started.push((message as { process: ChildProcess }).process);
  subscribe('child_process', onStart);
  const browser = await launch(mark).finally(() => unsubscribe('child_process', onStart));
  const child = started.findLast(({ spawnargs }) => spawnargs?.includes(mark));
  const exited = new Promise((resolve) => child?.once('exit', resolve));
  return {
    browser,
    // A browser that is asked to close exits with 0. A launcher script turns a signal into another status.
    endedBadly: async () => !!child && (child.signalCode !== null || (child.exitCode ?? (await exited)) !== 0),
  };
}
