import { EpisodeService } from '../../dist/runner/serve/episode-service.js';
import { expect, test } from './fixtures.ts';

const step = async ({ stepUrl }, ...actions) => {
  const reply = await fetch(stepUrl, { method: 'POST', body: JSON.stringify({ actions }) });
  return { status: reply.status, ...(await reply.json()) };
};

test('serve refuses past its limits on episodes, pages and bodies, and serves again once there is room', async ({
  cli,
}) => {
  const { output } = cli.start(['serve', '--port', '0', '--json', '--max-episodes', '2', '--max-pages', '1']);
  await expect.poll(() => output.stdout).toContain('\n');
  const { controlUrl, token } = JSON.parse(output.stdout);
  const control = (method, path, body) =>
    fetch(`${controlUrl}/v1${path}`, { method, body, headers: { Authorization: `Bearer ${token}` } });
  const open = async () => (await control('POST', '/episodes', '{"interface":"pixels"}')).json();
  const [first, second] = [await open(), await open()];
  expect(await open()).toMatchObject({ status: 429, detail: expect.stringContaining('2 live episodes') });
  expect((await step(first)).status).toBe(200);
  expect(await step(second)).toMatchObject({ status: 429, detail: expect.stringContaining('1 open page') });
  expect((await step(first, { type: 'type', text: 'x'.repeat(3_000_000) })).status).toBe(413);
  await control('DELETE', `/episodes/${first.id}`);
  expect(await step(second)).toMatchObject({ status: 200, steps: 0 });
});

test('a warm page shows what a cold one does, has no page to go back to, and is replaced if it has died', async ({
  server,
}) => {
  const service = new EpisodeService(server);
  const open = async () => server.urlsOf((await service.open({ interface: 'pixels' })).episode);
  try {
    const cold = await step(await open());
    await service.browsers.warmUp();
    const browser = await service.browsers.browser.get();
    const [, waiting] = browser.contexts();
    const episode = await open();
    expect((await step(episode)).screenshot === cold.screenshot).toBe(true);
    expect(waiting.pages()[0].url()).toMatch(/\/admin$/);
    expect((await step(episode, { type: 'back' })).error).toBe('There is no page to go back to.');

    await service.browsers.warmUp();
    await browser.contexts().at(-1).close();
    expect((await step(await open())).screenshot === cold.screenshot).toBe(true);
  } finally {
    await service.close();
  }
});
