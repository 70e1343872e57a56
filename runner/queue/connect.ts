import { Redis } from 'ioredis';
import { firstLine, UsageError } from '../system/errors.ts';
import { bestEffort } from '../system/waiting.ts';
import { type Address, PASSWORD_VARIABLE } from './address.ts';

const CONNECT_TIMEOUT = 5000;
/** A connection that dies with no word from the network is given up after this long without a reply. */
const SILENCE = 120_000;

/** Fails at once if Redis is not there now. After that it reconnects without end, and commands wait meanwhile. */
export async function connect({ options, shown }: Address, notice?: (text: string) => void): Promise<Redis> {
  let state: 'new' | 'up' | 'down' = 'new';
  let problem: string | undefined;
  const redis = new Redis({
    ...options,
    lazyConnect: true,
    maxRetriesPerRequest: null,
    socketTimeout: SILENCE,
    retryStrategy: (tries) => (state === 'new' ? null : Math.min(100 * tries, 2000)),
  });
  redis.setMaxListeners(0);
  redis.on('error', (error: NodeJS.ErrnoException) => {
    problem ??= firstLine(error) || error.code;
  });
  await bestEffort(redis.connect(), CONNECT_TIMEOUT);
  if (problem || redis.status !== 'ready') {
    redis.disconnect();
    // Redis quotes the arguments of a command that it does not know, and one of them may be the password.
    const reason = problem?.replace(/,? with args.*/, '') ?? 'It did not answer.';
    const hint = /NOAUTH|WRONGPASS/.test(reason) ? ` Give the password in the URL or in ${PASSWORD_VARIABLE}.` : '';
    throw new UsageError(`Cannot use the Redis at ${shown}: ${reason}${hint}`);
  }
  state = 'up';
  redis.on('reconnecting', () => {
    if (state === 'up') notice?.(`Lost the connection to ${shown}. Trying again until it is back.`);
    state = 'down';
  });
  redis.on('ready', () => {
    if (state === 'down') notice?.(`Connected to ${shown} again.`);
    state = 'up';
  });
  return redis;
}
