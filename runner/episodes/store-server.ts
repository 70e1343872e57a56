import type { Renderer } from '../../graders/visual/grade-visual.ts';
import type { Job } from '../../scenarios/kit/job.ts';
import { createStoreApp, episodePath, pagesPath } from '../../server/app.ts';
import { Store } from '../../server/engine/store.ts';
import { type Episode, Episodes, type InterfaceName } from '../../server/episodes/episodes.ts';
import { type LayoutChoice, layoutFor } from '../../server/episodes/layouts.ts';
import type { OwnCatalog } from '../../server/store/catalog/own-seed.ts';
import { STAFF } from '../../server/store/office/roles.ts';
import type { State } from '../../server/store/state.ts';
import { createPages } from '../../storefront/pages.tsx';
import { createAssets } from '../../storefront/web/assets.ts';
import { SharedBrowser } from '../browser/launch.ts';
import { createSteps } from '../browser/steps/routes.ts';
import type { Stepper } from '../browser/steps/stepper.ts';
import { type Address, type Listener, listen } from '../system/listen.ts';
import { storeFor } from './jobs.ts';
import { createRenderer, rememberPictures, shareDrawings } from './pictures/renderer.ts';

export type EpisodeUrls = { startUrl?: string; stepUrl?: string; apiUrl?: string; mcpUrl?: string; cliUrl?: string };

const ENTRANCES: Record<InterfaceName, EpisodeUrls> = {
  browser: { startUrl: '/admin', stepUrl: '/step' },
  pixels: { stepUrl: '/step' },
  api: { apiUrl: '/api/v1' },
  mcp: { mcpUrl: '/mcp' },
  cli: { cliUrl: '/cli' },
};

/** A running store server, with the browser that grades pictures. Every command that needs a store starts one. */
export class StoreServer {
  readonly render: Renderer;
  readonly gradingBrowser = new SharedBrowser();
  readonly #draw: Renderer;

  private constructor(
    readonly episodes: Episodes,
    readonly listener: Listener,
    readonly steppers: WeakMap<Episode, Stepper>,
  ) {
    this.#draw = createRenderer(episodes, listener.url, this.gradingBrowser);
    this.render = shareDrawings(episodes, listener.url, this.#draw);
  }

  static async start(address?: Address): Promise<StoreServer> {
    const episodes = new Episodes();
    const steppers = new WeakMap<Episode, Stepper>();
    const app = createStoreApp({
      episodes,
      pages: createPages(),
      steps: createSteps(steppers),
      assets: createAssets(),
    });
    return new StoreServer(episodes, await listen(app, address), steppers);
  }

  openJob(
    job: Pick<Job, 'openStore' | 'assignment' | 'seed'>,
    interfaceName: InterfaceName,
    layout?: LayoutChoice,
  ): Episode {
    return this.episodes.open({
      store: job.openStore(),
      interface: interfaceName,
      assignment: job.assignment,
      layout: layoutFor(job.seed, layout),
    });
  }

  /** An ungraded store, with the owner's rights. */
  openStore(seed: number, interfaceName: InterfaceName, catalog?: OwnCatalog, layout?: LayoutChoice): Episode {
    return this.openState(storeFor(seed, catalog), seed, interfaceName, layout);
  }

  /** As `openStore`, where the seed's state is at hand. */
  openState(state: State, seed: number, interfaceName: InterfaceName, layout?: LayoutChoice): Episode {
    return this.episodes.open({
      store: new Store(state, STAFF.owner),
      interface: interfaceName,
      assignment: null,
      layout: layoutFor(seed, layout),
    });
  }

  urlsOf(episode: Episode, storeUrl: string = this.listener.url): EpisodeUrls {
    const paths = Object.entries(ENTRANCES[episode.interface]);
    return Object.fromEntries(paths.map(([name, path]) => [name, `${storeUrl}${episodePath(episode)}${path}`]));
  }

  /** The admin's address for Shopdrill's own browser. In `pixels`, no agent may learn it. */
  adminOf(episode: Episode): string {
    return `${this.listener.url}${pagesPath(episode)}/admin`;
  }

  /** A renderer that draws each different page once. */
  renderOnce(): Renderer {
    return rememberPictures(this.episodes, this.listener.url, this.#draw);
  }

  async close(): Promise<void> {
    await this.gradingBrowser.close();
    await this.listener.close();
  }
}
