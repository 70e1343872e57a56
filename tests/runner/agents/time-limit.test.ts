import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { startTimeLimit } from '../../../runner/agents/time-limit.ts';
import { bestEffort } from '../../../runner/system/waiting.ts';

let blocked = 0;

/** Time goes by, and no timer can fire. */
function block(milliseconds) {
  blocked += milliseconds;
  vi.advanceTimersToNextTimer();
}

beforeEach(() => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] });
  vi.spyOn(performance, 'now').mockImplementation(() => Date.now() + blocked);
});
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

function limitOf(seconds) {
  const [episode, onEnd] = [{}, vi.fn()];
  return { episode, onEnd, clock: startTimeLimit(seconds, episode, onEnd) };
}

test('a time limit ends once, when its time is up', () => {
  const { onEnd } = limitOf(2);
  vi.advanceTimersByTime(1999);
  expect(onEnd).not.toHaveBeenCalled();
  vi.advanceTimersByTime(1);
  expect([onEnd.mock.calls.length, vi.getTimerCount()]).toEqual([1, 0]);
});

test('it does not count the time for which the process is blocked', () => {
  const { onEnd } = limitOf(2);
  for (let spell = 0; spell < 5; spell++) block(30_000);
  vi.advanceTimersByTime(1800);
  expect(onEnd).not.toHaveBeenCalled();
  vi.advanceTimersByTime(200);
  expect(onEnd).toHaveBeenCalledOnce();
});

test('it stands still until the last of two pauses is over', () => {
  const { clock, onEnd } = limitOf(2);
  clock.pause();
  clock.pause();
  clock.resume();
  vi.advanceTimersByTime(60_000);
  expect(onEnd).not.toHaveBeenCalled();
  clock.resume();
  vi.advanceTimersByTime(2000);
  expect(onEnd).toHaveBeenCalledOnce();
});

test('an agent that keeps the process busy with its own requests still runs out of time', () => {
  const { episode, onEnd } = limitOf(600);
  let seconds = 0;
  for (; onEnd.mock.calls.length === 0 && seconds < 1000; seconds += 10) {
    episode.onRequest();
    block(10_000);
  }
  expect(seconds).toBe(670);
});

test('a last screenshot outlives a stall that is longer than its timeout', async () => {
  let deliver = null;
  const screenshot = bestEffort(new Promise((resolve) => (deliver = resolve)), 5000);
  block(169_000);
  await vi.advanceTimersByTimeAsync(1000);
  deliver('png');
  expect(await screenshot).toBe('png');
});

test("it stands still while other attempts' set-up has every core, but not for ever", () => {
  const [brief, endless] = [vi.fn(), vi.fn()];
  const crowdedUntil = Date.now() + 10_000;
  startTimeLimit(2, {}, brief, () => Date.now() <= crowdedUntil);
  startTimeLimit(2, {}, endless, () => true);
  vi.advanceTimersByTime(11_900);
  expect(brief).not.toHaveBeenCalled();
  vi.advanceTimersByTime(100);
  expect([brief.mock.calls.length, endless.mock.calls.length]).toEqual([1, 0]);
  vi.advanceTimersByTime(52_000);
  expect(endless).toHaveBeenCalledOnce();
});
