import type { Job } from '../../scenarios/kit/job.ts';
import { byAgent } from '../../server/engine/journal.ts';
import { MAX_COMMANDS } from '../../server/engine/store.ts';
import { type Episode, hasPages, type InterfaceName } from '../../server/episodes/episodes.ts';
import type { LayoutChoice } from '../../server/episodes/layouts.ts';
import type { SharedBrowser } from '../browser/launch.ts';
import { openOutsideSession } from '../browser/outside-session.ts';
import { type BrowserSession, openSession, type TraceLevel } from '../browser/session.ts';
import { type Conclusion, concludeEpisode, type Ending } from '../episodes/conclude.ts';
import type { Evidence } from '../episodes/evidence.ts';
import { captureLastScreen } from '../episodes/last-screen.ts';
import type { RunRecord } from '../episodes/record.ts';
import type { StoreServer } from '../episodes/store-server.ts';
import { TraceWriter } from '../episodes/trace-writer.ts';
import type { Display } from '../input/display.ts';
import type { Plan } from '../input/plan.ts';
import { firstLine } from '../system/errors.ts';
import type { Account, Agent, TurnResult } from './agent.ts';
import type { SandboxInstance } from './sandbox/instance.ts';
import { openSandboxedSession } from './sandbox/session.ts';
import { startTimeLimit } from './time-limit.ts';

export interface AttemptOptions
  extends Pick<Conclusion, 'configuration' | 'repeat' | 'redactor' | 'rates' | 'judge' | 'upheldClaims'> {
  server: StoreServer;
  job: Job;
  agent: Agent;
  interface: InterfaceName;
  layout?: LayoutChoice;
  budgets: Plan['budgets'];
  trace: TraceLevel;
  display?: Display;
  /** Where Shopdrill's own agents work. */
  browser: SharedBrowser;
  interrupt: AbortSignal;
  account?: Account;
  folder?: Pick<Evidence, 'runFolder' | 'reference'>;
}

const INTERRUPTED: Ending = { by: 'harness', error: 'The run was interrupted.' };

/** In `pixels` no agent connects to the browser, so all can share one. */
async function sessionFor(
  { server, agent, browser, trace, display }: AttemptOptions,
  episode: Episode,
  instance?: SandboxInstance,
): Promise<BrowserSession> {
  const adminUrl = server.adminOf(episode);
  if (instance && episode.interface === 'browser')
    return openSandboxedSession(instance, adminUrl, trace, false, display);
  return agent.outside && episode.interface === 'browser'
    ? openOutsideSession(adminUrl, trace, !!browser.options.headed, display)
    : browser.use((shared) => openSession(shared, adminUrl, trace, display));
}

/** The agent's time starts here, once its browser is ready. */
async function takeTurn(
  options: AttemptOptions,
  episode: Episode,
  traceWriter: TraceWriter,
  session?: BrowserSession,
  instance?: SandboxInstance,
): Promise<Ending & TurnResult> {
  const { server, job, agent, budgets, interrupt, configuration } = options;
  const { timeoutSeconds, maxCommands = MAX_COMMANDS - 1 } = budgets;
  if (interrupt.aborted) return INTERRUPTED;
  if (session?.crash.aborted) return session.crash.reason;
  const turn = new AbortController();
  const stop = (ending: Ending): void => {
    episode.store.close();
    turn.abort(ending);
  };
  let commands = 0;
  episode.store.onEntry = (entry) => {
    traceWriter.command(entry, episode.store.state);
    if (byAgent(entry) && ++commands > maxCommands)
      stop({ by: 'budget', error: `The agent sent more than its budget of ${maxCommands} commands.` });
  };
  if (session) {
    const onOverBudget = (error: string): void => stop({ by: 'budget', error });
    server.takeSteps({
      episode,
      ...options.display,
      maxSteps: budgets.maxSteps,
      session: async () => session,
      onOverBudget,
    });
  }
  const onInterrupt = (): void => stop(INTERRUPTED);
  const onCrash = (): void => stop(session?.crash.reason);
  const clock = startTimeLimit(timeoutSeconds, episode, () =>
    stop({ by: 'timeout', error: `The agent was stopped after ${timeoutSeconds} s.` }),
  );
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
      account: options.account,
      redactor: options.redactor?.sparing(() => [job.assignment, job.start]),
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

/** A crash that comes after the agent was stopped, as while its last screenshot is taken, earns it no second try. */
const isFinal = ({ by }: Ending): boolean => by === 'timeout' || by === 'budget' || by === 'harness';

/** One agent, one job, a fresh store and a fresh browser context. Whatever goes wrong, there is a record. */
export async function runAttempt(options: AttemptOptions): Promise<RunRecord> {
  const { server, job, folder } = options;
  const startedAt = new Date();
  const episode = server.openJob(job, options.interface, options.layout);
  const traceWriter = TraceWriter.of(job);

  let session: BrowserSession | undefined;
  let instance: SandboxInstance | undefined;
  let ending: Ending & TurnResult;
  try {
    instance = await options.agent.sandbox?.open();
    await instance?.connect(server.listener, episode);
    if (hasPages(episode.interface)) session = await sessionFor(options, episode, instance);
    ending = await takeTurn(options, episode, traceWriter, session, instance);
  } catch (error) {
    ending = { by: 'harness', error: firstLine(error) };
  }
  try {
    episode.store.close();
    const stepper = server.steppers.get(episode);
    void stepper?.stop();
    const lastScreen = await captureLastScreen(job, episode, stepper?.front ?? session?.page);
    // The agent may have stumbled over the crash before it was known here, and the last screen is graded too.
    if ((await session?.crashed()) && !isFinal(ending)) ending = { ...ending, ...session?.crash.reason };
    const recording = await session?.leave({ discard: !folder }).catch(() => ({ traceFiles: {}, traceLost: true }));
    return await concludeEpisode({
      ...options,
      episode,
      startedAt,
      lastScreen,
      ending: { ...ending, free: options.agent.free },
      evidence: folder && {
        ...folder,
        traceWriter,
        recording,
        files: ending.files,
        logs: { ...ending.logs, ...stepper?.logs() },
      },
    });
  } finally {
    // A folder that stays behind is no reason to lose the record.
    await instance?.close().catch(() => undefined);
    server.episodes.free(episode);
  }
}
