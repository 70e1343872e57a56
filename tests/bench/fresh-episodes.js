// Prints the milliseconds that a graded episode on a new seed takes, eight at a time, on the cores that this process may use.
import assert from 'node:assert/strict';
import { inParallel } from '../../dist/runner/system/waiting.js';
import { withVersions } from '../../dist/scenarios/kit/clerk.js';
import { requestFor } from '../../dist/server/api/operations.js';
import { operationFor } from '../../dist/server/mcp/tools.js';
import { buildPasts, freshSeed, withHarness } from './harness.js';
import { timed } from './pairs.js';

const EPISODES = 200;

async function play(harness) {
  const episode = await harness.open({ interface: 'api', seed: freshSeed() });
  const { job, episode: live } = harness.service.get(episode.id).live;
  await harness.send('GET', `${episode.apiUrl}/threads`);
  for (const step of job.fields.expectation.steps) {
    const { input, version } = withVersions(live.store.state, step);
    const reply = await fetch(
      requestFor(episode.apiUrl, operationFor(step.command), { ...input, ...(version && { version }) }),
    );
    assert(reply.ok, await reply.text());
  }
  assert.equal((await harness.control('POST', `/episodes/${episode.id}/finish`, { status: 'done' })).reward, 1);
  await harness.free(episode);
}

await withHarness({}, async (harness) => {
  const batch = (count) => inParallel(Array(count).fill(harness), 8, play);
  await buildPasts(harness);
  await batch(64);
  console.log((await timed(() => batch(EPISODES))) / EPISODES);
});
