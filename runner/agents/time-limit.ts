import type { Episode } from '../../server/episodes/episodes.ts';
import { Countdown } from '../system/countdown.ts';

const FLOOD_ALLOWANCE = 60_000;

/**
 * An agent's time limit. An agent could stop that clock by keeping the process busy with its own requests, so the
 * blocked spells in which it sent one have a limit too. The clock also stands while the machine `isCrowded` with other
 * attempts' set-up, but not without end, or a long queue would keep an agent that hangs alive.
 */
export function startTimeLimit(
  seconds: number,
  episode: Pick<Episode, 'onRequest'>,
  onEnd: () => void,
  isCrowded?: () => boolean,
): Countdown {
  let busyLeft = seconds * 1000 + FLOOD_ALLOWANCE;
  let crowdedLeft = busyLeft;
  let asked = false;
  episode.onRequest = () => {
    asked = true;
  };
  const countdown = new Countdown(seconds * 1000, onEnd, (blocked, counted) => {
    if (crowdedLeft > 0 && isCrowded?.()) {
      crowdedLeft -= counted;
      countdown.extend(counted);
    }
    if (asked) busyLeft -= blocked;
    asked = false;
    if (busyLeft > 0) return;
    countdown.cancel();
    onEnd();
  });
  return countdown;
}
