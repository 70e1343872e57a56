import type { Episode } from '../../server/episodes/episodes.ts';
import { Countdown } from '../system/countdown.ts';

const FLOOD_ALLOWANCE = 60_000;

/**
 * An agent's time limit. An agent could stop that clock by keeping the process busy with its own requests, so the
 * blocked spells in which it sent one have a limit too.
 */
export function startTimeLimit(seconds: number, episode: Pick<Episode, 'onRequest'>, onEnd: () => void): Countdown {
  let busyLeft = seconds * 1000 + FLOOD_ALLOWANCE;
  let asked = false;
  episode.onRequest = () => {
    asked = true;
  };
  const countdown = new Countdown(seconds * 1000, onEnd, (blocked) => {
    if (asked) busyLeft -= blocked;
    asked = false;
    if (busyLeft > 0) return;
    countdown.cancel();
    onEnd();
  });
  return countdown;
}
