import type { Job } from '../../scenarios/kit/job.ts';
import { byAgent } from '../../server/engine/journal.ts';
import { MAX_COMMANDS } from '../../server/engine/store.ts';
import { type Episode, hasPages, type InterfaceName } from '../../server/episodes/episodes.ts';
import type { LayoutChoice } from '../../server/episodes/layouts.ts';
import type { SharedBrowser } from '../browser/launch.ts';
import { openOutsideSession } from '../browser/outside-session.ts';
import { type BrowserSession, openSession, type TraceLevel } from '../browser/session.ts';
import type { Ending, Terms } from '../episodes/conclude.ts';
import type { EvidenceFolder } from '../episodes/evidence.ts';
import { LiveEpisode } from '../episodes/live-episode.ts';
import { LiveLogs } from '../episodes/live-logs.ts';
import type { RunRecord } from '../episodes/record.ts';
import type { StoreServer } from '../episodes/store-server.ts';
import { stepsFor, timeoutFor } from '../input/budgets.ts';
import type { Display } from '../input/display.ts';
import type { Plan } from '../input/plan.ts';
import { Redactor } from '../secrets/redactor.ts';
import { firstLine } from '../system/errors.ts';
import type { Account, Agent } from './agent.ts';
import type { Host } from './host.ts';
import type { SandboxInstance } from './sandbox/instance.ts';
import { openSandboxedSession } from './sandbox/session.ts';
import { startTimeLimit } from './time-limit.ts';

export interface AttemptOptions extends Terms {
  server: StoreServer;
  job: Job;
  agent: Agent;
  interface: InterfaceName;
  mcpTools?: Plan['mcpTools'];
  layout?: LayoutChoice;
  budgets: Plan['budgets'];
  trace: TraceLevel;
  display?: Display;
  /** For the browser of an agent in another process. */
  browserSettings?: Plan['browser'];
  /** Where Shopdrill's own agents work. */
  browser: SharedBrowser;
  interrupt: AbortSignal;
  account?: Account;
  host?: Host;
  folder?: EvidenceFolder;
  /** For onlookers. */
  onOpen?(live: LiveEpisode): void;
}

const INTERRUPTED: Ending = { by: 'harness', error: 'The run was interrupted.' };

/** In `pixels` no agent connects to the browser, so all can share one. */
async function sessionFor(
  { server, agent, browser, trace, display, browserSettings = {} }: AttemptOptions,
  episode: Episode,
  instance?: SandboxInstance,
): Promise<BrowserSession> {
  const adminUrl = server.adminOf(episode);
  if (instance && episode.interface === 'browser')
    return openSandboxedSession(instance, adminUrl, trace, false, display, browserSettings);
  return agent.outside && episode.interface === 'browser'
    ? openOutsideSession(adminUrl, trace, !!browser.options.headed, display, browserSettings)
    : browser.use((shared) => openSession(shared, adminUrl, trace, display));
}

/** The agent's time starts here, once its browser is ready. */
async function takeTurn(
  options: AttemptOptions,
  live: LiveEpisode,
  instance?: SandboxInstance,
  logs?: LiveLogs,
): Promise<Ending> {
  const { episode } = live;
  const { server, job, agent, interrupt, configuration, account, host } = options;
  const budgets = { ...options.budgets, timeoutSeconds: options.budgets.timeoutSeconds ?? timeoutFor(job.scenario) };
  const { timeoutSeconds, maxSteps = stepsFor(job.scenario), maxCommands = MAX_COMMANDS - 1 } = budgets;
  const turn = new AbortController();
  const stop = (ending: Ending): void => {
    episode.store.close();
    turn.abort(ending);
  };
  const session = hasPages(episode.interface) ? await sessionFor(options, episode, instance) : undefined;
  const onOverBudget = (error: string): void => stop({ by: 'budget', error });
  const onStep = (note: object): void => logs?.step(note);
  if (session) live.takeSteps(session, { ...options.display, maxSteps, onOverBudget, onStep });
  if (interrupt.aborted) return INTERRUPTED;
  if (session?.crash.aborted) return session.crash.reason;
  let commands = 0;
  live.onCommand = (entry) => {
    logs?.command(entry);
    // What lands of a write that timed out was counted when it was sent.
    const isSent = byAgent(entry) && entry.fault !== 'late' && entry.fault !== 'partial';
    if (isSent && ++commands > maxCommands)
      stop({ by: 'budget', error: `The agent sent more than its budget of ${maxCommands} commands.` });
  };
  const onInterrupt = (): void => stop(INTERRUPTED);
  const onCrash = (): void => stop(session?.crash.reason);
  const onTimeout = (): void => stop({ by: 'timeout', error: `The agent was stopped after ${timeoutSeconds} s.` });
  host?.onReady();
  const clock = startTimeLimit(timeoutSeconds, episode, onTimeout, host?.isCrowded);
  // The run's money may be counted in another process, which may be busy.
  const capReached = async (): Promise<boolean> => {
    clock.pause();
    try {
      return !!(await account?.capReached());
    } finally {
      clock.resume();
    }
  };
  if (session)
    session.onDelay = (work) => {
      clock.pause();
      void work.then(() => clock.resume());
    };
  interrupt.addEventListener('abort', onInterrupt);
  session?.crash.addEventListener('abort', onCrash);
  try {
    const task = {
      ...job.assignment,
      interface: episode.interface,
      ...server.urlsOf(episode),
      ...session?.endpoints,
      budgets,
      settings: configuration.settings,
    };
    const result = await agent.work({
      task,
      page: session?.page,
      instance,
      signal: turn.signal,
      clock,
      account: account && { ...account, capReached },
      host,
      redactor: options.redactor?.sparing(() => [job.assignment, job.start]),
      log: logs?.append,
      answers: { job, store: episode.store },
    });
    const cutShort = turn.signal.reason as Ending | undefined;
    // Time that ran out during a provider's outage is not held against the agent.
    const outage = cutShort?.by === 'timeout' && result.stopped?.by === 'provider';
    if (cutShort && !outage) return { ...result, ...cutShort };
    if (result.stopped) return { ...result, ...result.stopped };
    return result.crash ? { ...result, by: 'agent_crash', error: result.crash } : { ...result, by: 'agent' };
  } finally {
    clock.cancel();
    interrupt.removeEventListener('abort', onInterrupt);
    session?.crash.removeEventListener('abort', onCrash);
  }
}

/** One agent, one job, a fresh store and a fresh browser context. Whatever goes wrong, there is a record. */
export async function runAttempt(options: AttemptOptions): Promise<RunRecord> {
  const { server, job, agent, folder } = options;
  const startedAt = new Date();
  const live = new LiveEpisode(server, server.openJob(job, options.interface, options.layout), {
    job,
    startedAt,
    folder,
  });
  live.episode.mcpTools = options.mcpTools;
  options.onOpen?.(live);
  const redactor = (options.redactor ?? Redactor.of()).sparing(() => [job.assignment, job.start]);
  const logs = folder && new LiveLogs(folder, redactor);
  let instance: SandboxInstance | undefined;
  let ending: Ending;
  try {
    instance = await agent.sandbox?.open();
    await instance?.connect(server.listener, live.episode);
    ending = await takeTurn(options, live, instance, logs);
  } catch (error) {
    ending = { by: 'harness', error: firstLine(error) };
  }
  logs?.close();
  try {
    const final = ending.by === 'timeout' || ending.by === 'budget' || ending.by === 'harness';
    return await live.finish({ ...ending, final, free: agent.free }, options);
  } finally {
    // A folder that stays behind is no reason to lose the record.
    await instance?.close().catch(() => undefined);
    await live.close();
    await logs?.tidy();
  }
}
