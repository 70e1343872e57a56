import { onTestFinished } from 'vitest';
import { KEY, providerServer } from './provider-server.ts';

export const call = (name, input = {}) => ({ name, input });
export const calling = (...calls) => ({ calls });
export const finish = (report = {}) => calling(call('finish', { status: 'done', ...report }));

/** A script that gives these replies in order, and then the last again and again. */
export const inOrder =
  (...replies) =>
  (_request, index) => {
    const reply = replies[Math.min(index, replies.length - 1)];
    return reply instanceof Response ? reply.clone() : reply;
  };

/** A script written as a generator: it yields a reply, and is given the request that follows. */
export function playing(model) {
  let running: Generator;
  return (request) => {
    running ??= model(request);
    return running.next(request).value;
  };
}

/** A provider for the length of one test, with the settings that reach it. */
export async function fakeProvider(provider, script, { key = KEY } = {}) {
  const { server, requests } = await providerServer(provider, script, key);
  onTestFinished(() => server.close());
  return { requests, settings: { baseUrl: `${server.url}/v1`, ...(key && { apiKeyEnv: 'DRILL_LOGIN' }) } };
}
