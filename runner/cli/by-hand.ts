import { once } from 'node:events';
import type { Episode } from '../../server/episodes/episodes.ts';
import { launchBrowser } from '../browser/launch.ts';
import type { StoreServer } from '../episodes/store-server.ts';
import { bestEffort, whenAborted } from '../system/waiting.ts';
import { onInterrupt } from './terminal.ts';

/**
 * Lets a person work an episode, in a window if one can be opened and otherwise in their own browser. Returns when
 * they hand in, close the window or press Ctrl-C. A window that shows a verdict stays open until they leave it.
 */
export async function workByHand(
  server: StoreServer,
  episode: Episode,
  wantsWindow: boolean,
  howToEnd: string,
): Promise<void> {
  const { startUrl = '' } = server.urlsOf(episode);
  const interrupted = whenAborted(onInterrupt());
  const handedIn = new Promise<'handed in'>((resolve) => {
    episode.onReport = async () => {
      // Their browser is about to ask for the page that confirms it.
      const served = once(server.listener.server, 'request').then(([, response]) => once(response, 'close'));
      await bestEffort(served, 2000);
      resolve('handed in');
    };
  });
  console.error(`The admin is at ${startUrl}\n${howToEnd}`);

  const window = wantsWindow ? await launchBrowser({ headed: true }).catch(() => undefined) : undefined;
  const page = await (await window?.newContext({ viewport: null }))?.newPage();
  episode.stopsAtReport = !page;
  const left = Promise.race([interrupted, new Promise((resolve) => page?.on('close', resolve))]);
  await page?.goto(startUrl);
  if ((await Promise.race([handedIn, left])) === 'handed in' && page && episode.verdict) {
    console.error('\nClose the window, or press Ctrl-C, when you have read the verdict.');
    await left;
  }
  await window?.close();
}
