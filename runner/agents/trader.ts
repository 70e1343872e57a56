import { Admin } from '../../scenarios/kit/admin.ts';
import { type Reply, withVersions } from '../../scenarios/kit/clerk.ts';
import type { Hands } from '../../scenarios/kit/hands.ts';
import type { Policy } from '../../scenarios/trading/policies/index.ts';
import { playOnScreen } from '../../scenarios/trading/solver.ts';
import type { Trade } from '../../scenarios/trading/trade.ts';
import { playThrough } from '../../scenarios/trading/trader.ts';
import type { Turn, TurnResult } from './agent.ts';
import { senderFor } from './senders.ts';

const REPLIES: Record<number, Reply> = { 412: 'conflict', 504: 'timeout' };

/** Plays a season with a policy, through the turn's own interface. */
export async function playSeason(turn: Turn, policy: Policy, hands?: Hands): Promise<TurnResult> {
  const { task, signal, page, answers } = turn;
  const [trade, { store }] = [answers.job.facts as Trade, answers];
  if (page) await playOnScreen(new Admin(page, hands), trade, store, policy);
  else {
    const send = senderFor(task, signal);
    await playThrough(trade.movesOf(store, policy), async (step) => {
      const { input, version } = withVersions(store.state, step);
      const problem = await send(step.command, { ...input, version });
      return problem ? (REPLIES[problem.status] ?? 'refused') : 'saved';
    });
  }
  return { report: { status: 'done' } };
}
