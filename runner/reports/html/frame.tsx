import { readFileSync } from 'node:fs';
import { raw } from 'hono/html';
import type { FC, PropsWithChildren } from 'hono/jsx';
import { inPackage } from '../../../storefront/web/assets.ts';

export const inline = (path: string) => raw(readFileSync(inPackage(path), 'utf8'));

/** A page that needs no server or network. */
export const Frame: FC<PropsWithChildren<{ title: string }>> = ({ title, children }) => (
  <html lang="en">
    <head>
      <meta charset="utf-8" />
      <meta name="viewport" content="width=device-width, initial-scale=1" />
      <title>{title}</title>
      <link rel="icon" href="data:," />
      <style>
        {['report', 'attempt', 'requests', 'seasons', 'causes'].map((name) =>
          inline(`runner/reports/html/${name}.css`),
        )}
      </style>
    </head>
    <body>{children}</body>
  </html>
);
