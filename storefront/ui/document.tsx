import type { FC, PropsWithChildren } from 'hono/jsx';
import type { Look } from '../../server/episodes/layouts.ts';

export const Document: FC<
  PropsWithChildren<{ title: string; site: 'admin' | 'shop' | 'sites'; description?: string; look?: Look }>
> = ({ title, site, description, look, children }) => (
  <html lang="en">
    <head>
      <meta charset="utf-8" />
      <meta name="viewport" content="width=device-width, initial-scale=1" />
      {description && <meta name="description" content={description} />}
      <title>{title}</title>
      <link rel="icon" href="/assets/icon.svg" />
      <link rel="preload" href="/assets/inter-latin.woff2" as="font" type="font/woff2" crossorigin="anonymous" />
      <link rel="stylesheet" href={`/assets/${site}.css`} />
      {/* Not deferred, so that no control is ever on screen before it works. */}
      {site !== 'shop' && <script src="/assets/admin.js" />}
    </head>
    <body data-navigation={look?.navigation} data-skin={look?.skin} data-side={look?.side}>
      <a class="skip-link" href="#main">
        Skip to content
      </a>
      {children}
    </body>
  </html>
);
