import type { Plan } from '../../input/plan.ts';
import { messageOf, UsageError } from '../../system/errors.ts';
import { Sandbox } from './sandbox.ts';
import { scenarioPathsToHide } from './scenario-paths.ts';
import { openSandboxedSession } from './session.ts';

async function tryBrowser(sandbox: Sandbox, settings: Plan['browser'] = {}): Promise<void> {
  const instance = await sandbox.open();
  try {
    await (await openSandboxedSession(instance, 'about:blank', 'off', false, {}, settings)).leave();
  } finally {
    await instance.close();
  }
}

/** The sandbox that a plan asks for, if any. All that would fail every attempt is refused now. */
export async function sandboxFor(
  plan: Plan,
  run: { folder?: string; headed?: boolean; isTried?: boolean },
): Promise<Sandbox | undefined> {
  if (!plan.sandbox) return undefined;
  if (run.headed) throw new UsageError('--headed cannot go with --sandbox, as a display is a way out of it.');
  const answers = scenarioPathsToHide(plan.scenarios ?? [], plan.sandbox.mounts);
  const sandbox = await Sandbox.prepare(plan.sandbox, run.folder, answers);
  try {
    if (plan.interface === 'browser' && !run.isTried) await tryBrowser(sandbox, plan.browser);
    return sandbox;
  } catch (error) {
    sandbox.close();
    throw new UsageError(messageOf(error));
  }
}
