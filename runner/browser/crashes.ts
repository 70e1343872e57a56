import type { ChildProcess } from 'node:child_process';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { constants } from 'node:os';
import type { Browser, BrowserContext, Page } from 'playwright';
import { Countdown } from '../system/countdown.ts';
import { HarnessError } from '../system/errors.ts';
import { bestEffort, unlessAborted } from '../system/waiting.ts';

const TIMEOUT = 20_000;

/** A browser that gives no answer for this long is taken to hang, however busy the machine is. */
export const STUCK_SECONDS = 120;

export const CRASHED = { by: 'harness', error: 'The browser crashed.' } as const;

const CRASHED_BY_AGENT = { by: 'agent_crash', error: 'The agent crashed its browser.' } as const;

/** A browser or a tab is killed from outside, as when the machine is out of memory, and crashes from within. */
export type Death = 'closed' | 'killed' | 'crashed';

const { SIGKILL, SIGTERM, SIGHUP, SIGINT } = constants.signals;

/** A browser that is asked to close exits with 0. A launcher script turns a signal into 128 and its number. */
export function deathOf(status: number | null, signal: NodeJS.Signals | null): Death {
  if (status === 0) return 'closed';
  const number = signal ? constants.signals[signal] : (status ?? 0) - 128;
  return [SIGKILL, SIGTERM, SIGHUP, SIGINT].includes(number) ? 'killed' : 'crashed';
}

export interface CrashWatch {
  /** Aborted when the browser, or one of the session's pages, dies. The reason is the attempt's ending. */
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
  const countdown = new Countdown(STUCK_SECONDS * 1000, onStuck);
  browser.on('disconnected', onGone);
  try {
    return await unlessAborted(end.signal, () => work(browser));
  } finally {
    countdown.cancel();
    browser.off('disconnected', onGone);
  }
}

function watch(
  browser: Browser,
  howItEnded: () => Promise<Death>,
  inAgentsHands: () => boolean,
): CrashWatch & { note(death?: Death): void } {
  const crash = new AbortController();
  let watching = true;
  let judged: Promise<void> | undefined;
  const note = (death: Death = 'closed'): void => {
    if (watching && death !== 'closed')
      crash.abort(death === 'crashed' && inAgentsHands() ? CRASHED_BY_AGENT : CRASHED);
  };
  const onGone = (): void => {
    judged = bestEffort(howItEnded(), TIMEOUT).then(note);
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
  const { note, ...crashes } = watch(
    context.browser() as Browser,
    async () => 'crashed',
    () => false,
  );
  const watchPage = (page: Page): Page => page.on('crash', () => note('crashed'));
  context.on('page', watchPage).pages().forEach(watchPage);
  return crashes;
}

/**
 * For an agent's own browser, with the pages that it opens over CDP too. An agent that has connected can make it do
 * anything, so from then on a crash is the agent's.
 */
export async function watchBrowser(
  browser: Browser,
  howItEnded: () => Promise<Death>,
  agentHasConnected: () => boolean,
): Promise<CrashWatch> {
  const { note, ...crashes } = watch(browser, howItEnded, agentHasConnected);
  const session = await browser.newBrowserCDPSession();
  // A tab can be made to end itself with SIGTERM, by chrome://kill.
  session.on('Target.targetCrashed', ({ errorCode }) => note(errorCode === SIGKILL ? 'killed' : 'crashed'));
  await session.send('Target.setDiscoverTargets', { discover: true, filter: [{ type: 'page' }] });
  return crashes;
}

/** Playwright keeps a browser's process to itself, so it is picked out, by an argument, as Node starts it. */
export async function launchWatched(
  launch: (mark: string) => Promise<Browser>,
): Promise<{ browser: Browser; howItEnded(): Promise<Death> }> {
  const mark = `--shopdrill-session=${crypto.randomUUID()}`;
  const started: ChildProcess[] = [];
  const onStart = (message: unknown): void => void started.push((message as { process: ChildProcess }).process);
  subscribe('child_process', onStart);
  const browser = await launch(mark).finally(() => unsubscribe('child_process', onStart));
  const child = started.findLast(({ spawnargs }) => spawnargs?.includes(mark));
  const death = new Promise<Death>((resolve) => {
    if (child) child.once('exit', (status, signal) => resolve(deathOf(status, signal)));
    else resolve('closed');
  });
  return { browser, howItEnded: () => death };
}
