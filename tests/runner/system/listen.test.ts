import { once } from 'node:events';
import { expect, test } from 'vitest';
import { listen } from '../../../runner/system/listen.ts';

test('an idle connection has no timer that could reset it after a busy spell', async () => {
  const { url, server, close } = await listen({ fetch: () => new Response('Hello') });
  try {
    const connected = once(server, 'connection');
    expect(await (await fetch(url)).text()).toBe('Hello');
    const [socket] = await connected;
    expect([socket.destroyed, socket.timeout ?? 0]).toEqual([false, 0]);
  } finally {
    await close();
  }
});
