import { Admin } from '../../scenarios/kit/admin.ts';
import { nextStep, withVersions } from '../../scenarios/kit/clerk.ts';
import { type Hands, pointerHands } from '../../scenarios/kit/hands.ts';
import { type Job, rightReport } from '../../scenarios/kit/job.ts';
import { commandsIn } from '../../scenarios/kit/shifts/worker.ts';
import { type Policy, reference, simple } from '../../scenarios/trading/policies/index.ts';
import type { Step } from '../../server/engine/command.ts';
import type { Store } from '../../server/engine/store.ts';
import { unguessable } from '../../server/episodes/episodes.ts';
import { postSteps } from '../browser/steps/client.ts';
import { messageOf } from '../system/errors.ts';
import { whenAborted } from '../system/waiting.ts';
import type { Agent, Turn, TurnResult } from './agent.ts';
import { senderFor } from './senders.ts';
import { playSeason } from './trader.ts';

/** The job's commands, each worked out once the one before has been sent. One that meets a conflict is passed back. */
function* intendedSteps(job: Job, store: Store): Generator<Step, void, boolean> {
  const done: Step[] = [];
  const next = (): Step | undefined => nextStep(job.expectationIn(store).steps, done);
  for (let step = next(); step; step = next()) if (yield step) done.push(step);
}

/** After a conflict it works the commands out again. After a timeout it repeats with the same key, or in a shift waits and looks. */
async function sendCommands({ task, signal, answers: { job, store } }: Turn): Promise<TurnResult> {
  const send = senderFor(task, signal);
  const steps = job.shift ? commandsIn(job.shift, store) : intendedSteps(job, store);
  for (let next = steps.next(true); !next.done; ) {
    const step = next.value;
    const { input, version } = withVersions(store.state, step);
    const given = { ...input, version, idempotencyKey: unguessable() };
    let problem = await send(step.command, given);
    if (problem?.status === 504) problem = job.shift ? undefined : await send(step.command, given);
    if (problem && problem.status !== 412) throw new Error(`${step.command} was refused: ${problem.detail}`);
    next = steps.next(!problem);
  }
  return { report: rightReport(job.expectationIn(store)) };
}

/** Sends actions to the turn's `stepUrl`, and returns the error if one of them failed. */
export const stepSender =
  ({ task: { stepUrl = '' }, signal }: Turn) =>
  async (actions: readonly object[]): Promise<string | undefined> =>
    (await postSteps(stepUrl, actions, { observe: { screenshot: false } }, signal)).error;

type OnSteps = (actions: object[]) => void;

const stepHands = (turn: Turn, onSteps?: OnSteps): Hands =>
  pointerHands(async (...actions) => {
    onSteps?.(actions);
    const error = await stepSender(turn)(actions);
    if (error) throw new Error(error);
  });

async function work(turn: Turn, policy: Policy, onSteps?: OnSteps): Promise<TurnResult> {
  const hands = turn.task.interface === 'pixels' ? stepHands(turn, onSteps) : undefined;
  if (turn.answers.job.scenario.weeks) return playSeason(turn, policy, hands);
  if (!turn.page) return sendCommands(turn);
  await new Admin(turn.page, hands).complete(turn.answers.job, turn.answers.store);
  return {};
}

/** The reference agent, telling `onSteps` each click and key that it sends in `pixels`. It plays a season by `policy`. */
export const referenceWith = (onSteps?: OnSteps, policy = reference): Agent => ({
  outside: false,
  free: true,
  work: async (turn) =>
    (await Promise.race([
      work(turn, policy, onSteps).catch((error) => ({ crash: messageOf(error) })),
      whenAborted(turn.signal),
    ])) ?? {},
});

/** Plays a season by the simple reorder rule, and so scores 0. */
export const simpleAgent: Agent = referenceWith(undefined, simple);

/** Knows the answers. It shows that a job can be done through the interface, and that a right attempt is accepted. */
export const referenceAgent: Agent = referenceWith();

/** Does nothing, and so must never be accepted. */
export const noopAgent: Agent = { outside: false, free: true, work: async () => ({}) };
