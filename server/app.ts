import { Hono, type MiddlewareHandler } from 'hono';
import { problem, problemFor } from './api/problem.ts';
import { createApi } from './api/routes.ts';
import { type Episode, type EpisodeEnv, type Episodes, hasPages, noteServerError } from './episodes/episodes.ts';
import { createMcp } from './mcp/routes.ts';

export interface StoreAppOptions {
  episodes: Episodes;
  /** The admin and the shop, mounted under each browser episode's path. */
  pages: Hono<EpisodeEnv>;
  /** What answers `stepUrl`. */
  steps?: Hono<EpisodeEnv>;
  /** What all episodes share: styles, script and fonts. */
  assets: Hono;
}

export const episodePath = (episode: Episode): string => `/e/${episode.token}`;

export const pagesPath = (episode: Episode): string => `/e/${episode.pageToken}`;

/** Whether this token opens the part of the episode that the path's next segment names. */
function opens(episode: Episode, token: string, part: string | undefined): boolean {
  if (part === 'api' || part === 'mcp' || part === 'cli') return episode.interface === part;
  return hasPages(episode.interface) && token === (part === 'step' ? episode.token : episode.pageToken);
}

const noEpisode = (): Response =>
  problem(404, 'NOT_FOUND', 'No open episode has this address. Use the URL that you were given.');

/** The app that agents talk to. An episode answers only on its own interface. */
export function createStoreApp({ episodes, pages, steps, assets }: StoreAppOptions): Hono<EpisodeEnv> {
  const enter: MiddlewareHandler<EpisodeEnv> = async (c, next) => {
    const token = c.req.param('token') ?? '';
    const episode = episodes.find(token);
    if (!episode || !opens(episode, token, c.req.path.split('/')[3])) return noEpisode();
    c.set('episode', episode);
    episode.onRequest?.();
    await next();
    if (c.res.status === 500) noteServerError(episode, c.req.method, c.req.path.replace(`/e/${token}`, ''), c.error);
    if (!c.res.headers.has('Cache-Control')) c.header('Cache-Control', 'no-store');
    c.header('X-Content-Type-Options', 'nosniff');
    c.header('Referrer-Policy', 'same-origin');
  };
  const app = new Hono<EpisodeEnv>();
  app.route('/assets', assets);
  app.use('/e/:token/*', enter);
  app.route('/e/:token/api/v1', createApi());
  // `shopdrill store` is a client of the same API.
  app.route('/e/:token/cli', createApi());
  app.route('/e/:token/mcp', createMcp());
  if (steps) app.route('/e/:token/step', steps);
  // Without this, a near miss would fall through to the admin's error page.
  for (const name of ['api', 'mcp', 'step']) app.all(`/e/:token/${name}/*`, noEpisode);
  app.route('/e/:token', pages);
  app.notFound(noEpisode);
  app.onError(problemFor);
  return app;
}
