import { startEpisode } from 'shopdrill';
import { startRedis } from '../../redis.ts';
import { KEY, providerServer } from '../../runner/agents/model/provider-server.ts';

const episode = (through, variable, url) => async () => {
  const opened = await startEpisode({ scenario: 'inventory/apply-stock-events', interface: through });
  return { variables: { [variable]: opened[url] }, stop: () => opened.close() };
};

/** By the words in a sample that call for it: a server on loopback, and the variables that lead there. */
export const STAND_INS = {
  $SHOPDRILL_API_URL: episode('api', 'SHOPDRILL_API_URL', 'apiUrl'),
  $SHOPDRILL_STEP_URL: episode('browser', 'SHOPDRILL_STEP_URL', 'stepUrl'),
  'shopdrill store': episode('cli', 'SHOPDRILL_CLI_URL', 'cliUrl'),

  async $REDIS_URL() {
    const { url, stop } = await startRedis();
    return { variables: { REDIS_URL: url }, stop };
  },

  async 'model:anthropic/'() {
    const giveUp = () => ({ calls: [{ name: 'finish', input: { status: 'failed' } }] });
    const { server } = await providerServer('anthropic', giveUp);
    return {
      variables: { ANTHROPIC_API_KEY: KEY, ANTHROPIC_BASE_URL: `${server.url}/v1` },
      stop: () => server.close(),
    };
  },
};
