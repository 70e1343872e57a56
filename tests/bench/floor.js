// The floor: bare Playwright on the very pages that Shopdrill served, answered from memory with no store behind them.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { CONTEXT_OPTIONS } from '../../dist/runner/browser/launch.js';
import { benchJob } from './harness.js';
import { timed } from './pairs.js';

const KEPT_HEADERS = ['content-type', 'cache-control', 'location'];

/**
 * Runs `visit(page)` once against the real store and keeps every reply. Each later visitor gets those replies in the same
 * order, and the last one again if it asks more often.
 */
export async function recordFloor(harness, visit = async () => undefined) {
  const episode = harness.server.openJob(benchJob(), 'browser');
  const [replies, asked] = [new Map(), new Map()];
  let isRecording = true;
  let visitors = 0;

  async function record(request, key, body) {
    const path = request.url.replace(/^\/e\/\w+/, `/e/${episode.token}`);
    const sent = body.length > 0 && { body, headers: { 'Content-Type': request.headers['content-type'] } };
    const reply = await fetch(harness.server.listener.url + path, {
      method: request.method,
      redirect: 'manual',
      ...sent,
    });
    const headers = Object.fromEntries([...reply.headers].filter(([name]) => KEPT_HEADERS.includes(name)));
    const kept = { status: reply.status, headers, body: Buffer.from(await reply.arrayBuffer()) };
    replies.set(key, [...(replies.get(key) ?? []), kept]);
    return kept;
  }

  function replay(request, key) {
    const turn = asked.get(request.method + request.url) ?? 0;
    asked.set(request.method + request.url, turn + 1);
    return replies.get(key)?.[turn] ?? replies.get(key)?.at(-1) ?? { status: 404 };
  }

  const server = createServer(async (request, response) => {
    const key = `${request.method} ${request.url.replace(/^\/e\/\w+/, '')}`;
    const body = await buffer(request);
    const reply = isRecording ? await record(request, key, body) : replay(request, key);
    response.writeHead(reply.status, reply.headers).end(reply.body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const browser = await harness.browser();

  const floor = {
    async open() {
      const page = await (await browser.newContext(CONTEXT_OPTIONS)).newPage();
      await page.goto(`http://127.0.0.1:${server.address().port}/e/${++visitors}/admin`);
      return page;
    },
    /** Milliseconds from nothing to a first screenshot. */
    async firstScreenshot() {
      let page;
      const time = await timed(async () => {
        page = await floor.open();
        await page.screenshot();
      });
      await page.context().close();
      return time;
    },
    close() {
      server.close().closeAllConnections();
    },
  };
  const page = await floor.open();
  await visit(page);
  await page.screenshot();
  await page.context().close();
  harness.server.episodes.free(episode);
  isRecording = false;
  return floor;
}

export async function withFloor(harness, visit, work) {
  const floor = await recordFloor(harness, visit);
  try {
    return await work(floor);
  } finally {
    floor.close();
  }
}
