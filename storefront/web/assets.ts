import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { Hono } from 'hono';
import { THEME_FONTS } from './theme-fonts.ts';

const { resolve } = createRequire(import.meta.url);

/** A file that ships with Shopdrill, by its path from the package's root. */
export const inPackage = (path: string): string => join(dirname(resolve('shopdrill/package.json')), path);

const styles = (...names: string[]): string[] => names.map((name) => inPackage(`storefront/styles/${name}.css`));
const font = (subset: string): string[] => [
  resolve(`@fontsource-variable/inter/files/inter-${subset}-wght-normal.woff2`),
];

const FONT_RULES = THEME_FONTS.map(({ rule }) => rule).join('');

/** Each asset's type and the files that are joined to make it, and any text that follows them. */
const ASSETS: Record<string, () => [type: string, files: string[], text?: string]> = {
  'admin.css': () => [
    'text/css',
    styles('base', 'frame', 'content', 'tables', 'forms', 'theme-editor', 'trading', 'looks'),
  ],
  'shop.css': () => ['text/css', styles('base', 'shop', 'shop-header', 'sections', 'cart'), FONT_RULES],
  'sites.css': () => ['text/css', styles('base', 'content', 'tables', 'forms', 'sites'), FONT_RULES],
  'admin.js': () => [
    'text/javascript',
    ['controls', 'picker', 'theme', 'unsaved', 'resend'].map((name) => inPackage(`dist/storefront/client/${name}.js`)),
  ],
  'icon.svg': () => ['image/svg+xml', [inPackage('storefront/styles/icon.svg')]],
  'inter-latin.woff2': () => ['font/woff2', font('latin')],
  'inter-latin-ext.woff2': () => ['font/woff2', font('latin-ext')],
  ...Object.fromEntries(THEME_FONTS.map(({ name, locate }) => [name, () => ['font/woff2', [locate()]]])),
};

/** A page that loads what every admin page needs, so that a fresh browser context has it ready. */
export const WARM_UP_PATH = '/assets/warm-up.html';

const WARM_UP =
  '<!doctype html><link rel="icon" href="icon.svg"><link rel="stylesheet" href="admin.css"><script src="admin.js"></script><p>Loading <strong>the store</strong>';

export function createAssets(): Hono {
  const app = new Hono();
  app.get('/warm-up.html', (c) => c.html(WARM_UP));
  for (const [name, locate] of Object.entries(ASSETS)) {
    let loaded: { type: string; body: Uint8Array<ArrayBuffer> } | undefined;
    app.get(`/${name}`, (c) => {
      if (!loaded) {
        const [type, files, text = ''] = locate();
        loaded = {
          type,
          body: new Uint8Array(Buffer.concat([...files.map((file) => readFileSync(file)), Buffer.from(text)])),
        };
      }
      return c.body(loaded.body, 200, { 'Content-Type': loaded.type, 'Cache-Control': 'max-age=600' });
    });
  }
  return app;
}
