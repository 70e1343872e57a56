import { type Context, Hono, type MiddlewareHandler } from 'hono';
import { limitBody } from '../server/api/json-body.ts';
import { Refusal } from '../server/engine/refusal.ts';
import { get } from '../server/engine/transaction.ts';
import type { EpisodeEnv } from '../server/episodes/episodes.ts';
import { fileResponse } from '../server/store/office/file-content.ts';
import { withoutEndSlashes } from '../server/values/text.ts';
import { ADMIN_AREAS, ADMIN_PAGES, OPTIONAL_PAGES } from './admin/areas.ts';
import { limitFile, takesFiles } from './admin/files/uploads.ts';
import { assignmentPage } from './admin/frame/assignment.tsx';
import { ErrorPage } from './admin/frame/error-pages.tsx';
import { lookUp } from './admin/frame/picker-sources.ts';
import { uploadToPicker } from './admin/frame/picker-upload.ts';
import { submit } from './admin/frame/submit.tsx';
import { IMPORT_PATH, limitUpload } from './admin/import/uploads.ts';
import { previewOf, previewPage } from './admin/theme/preview.tsx';
import { ShopError } from './shop/frame.tsx';
import { SHOP_PAGES } from './shop/pages.tsx';
import { OutsideRefusal, SITE_PAGES } from './sites/pages.tsx';
import { PHOTO_PATH, photoResponse } from './sites/suppliers/maker.tsx';
import { PostedForm } from './web/posted-form.ts';
import { redirect, renderPage } from './web/respond.tsx';
import { here, type Visit } from './web/visit.ts';

function visitOf(c: Context<EpisodeEnv>): Visit {
  const { episode } = c.var;
  const { pathname, searchParams: query } = new URL(c.req.url);
  const path = pathname.replace(/^\/[^/]+\/[^/]+/, '');
  const { store } = episode;
  const areas = ADMIN_AREAS.filter(({ isIn }) => isIn?.(store.state) ?? true);
  return { areas, episode, store, state: store.state, path, id: c.req.param('id') ?? '', query };
}

async function readForm(c: Context): Promise<PostedForm> {
  try {
    return new PostedForm(await c.req.formData());
  } catch {
    throw new Refusal('VALIDATION', 'The form could not be read. Open the page again and resend it.');
  }
}

function limitAt(path: string): MiddlewareHandler {
  if (path === IMPORT_PATH) return limitUpload;
  return takesFiles(path) ? limitFile : limitBody;
}

/** Everything that a browser shows of an episode. */
export function createPages(): Hono<EpisodeEnv> {
  const app = new Hono<EpisodeEnv>();
  app.use((c, next) => limitAt(visitOf(c).path)(c, next));
  for (const [path, respond] of ADMIN_AREAS.flatMap((area) => Object.entries(area.downloads ?? {})))
    app.get(path, (c) => respond(visitOf(c)));
  app.get('/media/:id', (c) => {
    const { state, id, query } = visitOf(c);
    return fileResponse(get(state, 'files', id), { download: query.has('download') });
  });
  app.get(PHOTO_PATH, (c) => photoResponse(visitOf(c)));
  app.get('/admin/lookup/:id', (c) => c.json(lookUp(visitOf(c))));
  app.post('/admin/lookup/:id', async (c) => uploadToPicker(await readForm(c), visitOf(c)));
  app.post(previewPage.path, async (c) => c.json(await previewOf(await readForm(c), visitOf(c))));
  for (const page of [...ADMIN_PAGES, ...OPTIONAL_PAGES, ...SHOP_PAGES, ...SITE_PAGES]) {
    app.get(page.path, async (c) => {
      const visit = { ...visitOf(c), actions: page.actions };
      const isInTab = (c.req.header('Sec-Fetch-Dest') ?? 'document') === 'document';
      if (isInTab && page !== assignmentPage && !visit.store.closed) visit.episode.lastPage = here(visit);
      return renderPage(visit, <page.View {...visit} loaded={await page.load?.(visit)} />);
    });
    if (!page.actions) continue;
    app.post(page.path, async (c) => {
      const form = await readForm(c);
      return submit(page, form, { ...visitOf(c), actions: page.actions });
    });
  }
  app.all('*', (c) => {
    const visit = visitOf(c);
    const { path, episode } = visit;
    if (path === '') return c.redirect(`${episode.pageToken}/admin`, 303);
    if (path.endsWith('/')) return redirect(path, here({ ...visit, path: withoutEndSlashes(path) || '/admin' }));
    throw new Refusal('NOT_FOUND', 'There is no page at this address.');
  });
  app.onError((error, c) => {
    const visit = visitOf(c);
    const refusal = error instanceof Refusal ? error : undefined;
    if (!refusal) console.error(error);
    if (refusal && visit.path.startsWith('/sites'))
      return renderPage(visit, <OutsideRefusal refusal={refusal} />, refusal.status);
    const Failure = visit.path.startsWith('/shop') ? ShopError : ErrorPage;
    return renderPage(visit, <Failure refusal={refusal} />, refusal?.status ?? 500);
  });
  return app;
}
