import { afterEach, expect, test, vi } from 'vitest';
import { Turns } from '../../../runner/browser/turns.ts';

afterEach(() => vi.useRealTimers());

/** Asks for a turn for each name. The work of a name goes on until its `end` or `fail` is called. */
function ask(turns, names) {
  vi.useFakeTimers();
  const [started, waited, work] = [[], [], {}];
  for (const name of names) {
    const begin = () =>
      new Promise((end, fail) => {
        started.push(name);
        work[name] = { end, fail };
      });
    turns.take(begin, () => waited.push(name)).catch(() => undefined);
  }
  return { started, waited, work };
}

test('work beyond the count waits, and starts in the order asked as other work ends or fails', async () => {
  const { started, waited, work } = ask(new Turns(2), 'abcde');
  await vi.advanceTimersByTimeAsync(600_000);
  expect([started.join(''), waited.join('')]).toEqual(['ab', 'cde']);
  work.b.fail(new Error('No.'));
  await vi.advanceTimersByTimeAsync(0);
  expect(started.join('')).toBe('abc');
  work.a.end();
  await vi.advanceTimersByTimeAsync(0);
  expect(started.join('')).toBe('abcd');
});

test('work that hangs passes its turn on, and only once', async () => {
  const { started, work } = ask(new Turns(1, 1000), 'abc');
  await vi.advanceTimersByTimeAsync(1500);
  expect(started.join('')).toBe('ab');
  work.a.end();
  await vi.advanceTimersByTimeAsync(0);
  expect(started.join('')).toBe('ab');
});
