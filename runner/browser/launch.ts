import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser, BrowserContextOptions, LaunchOptions } from 'playwright';
import { DEFAULT_VIEWPORT, type Display } from '../input/display.ts';
import { HarnessError } from '../system/errors.ts';
import { onPath } from '../system/shell.ts';
import { isAlive, whileAlive } from './crashes.ts';
import { headlessShellBeside, isNotDownloaded, reasonOf } from './playwright-internals.ts';
import { browserEnvironment } from './spare-font.ts';

const QUIET = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
];

/** With no window there is no graphics card to use, and imitating one costs a tenth more CPU than drawing directly. */
const NO_GPU = ['--disable-gpu', '--disable-software-rasterizer'];

/** A client loads its extension over CDP. That then calls the debugging port, from an origin that depends on its folder. */
const EXTENSIONS = ['--enable-unsafe-extension-debugging', '--remote-allow-origins=*'];

/** Repainting part of a tile shades rounded corners a little differently, so a page's pixels would depend on its past. */
const WHOLE_TILES = '--disable-partial-raster';

const FULL_BROWSERS = ['chromium', 'chromium-browser', 'google-chrome-stable', 'google-chrome', 'chrome'];

const INSTALL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  ...[process.env.PROGRAMFILES, process.env['PROGRAMFILES(X86)'], process.env.LOCALAPPDATA].flatMap((folder) =>
    folder ? join(folder, 'Google', 'Chrome', 'Application', 'chrome.exe') : [],
  ),
];

/** The same page on every machine, whatever its zone and language. */
export const CONTEXT_OPTIONS = {
  viewport: DEFAULT_VIEWPORT,
  locale: 'en-US',
  timezoneId: 'UTC',
  reducedMotion: 'reduce',
} satisfies BrowserContextOptions;

export const contextOptionsFor = ({ viewport, scale }: Display = {}): BrowserContextOptions => ({
  ...CONTEXT_OPTIONS,
  viewport: viewport ?? CONTEXT_OPTIONS.viewport,
  deviceScaleFactor: scale,
});

const INSTALL_COMMAND = 'npx playwright install --with-deps chromium';

export class NoBrowserError extends HarnessError {
  override readonly code = 'NO_BROWSER';
}

/** In order of preference; undefined is Playwright's own. A headless shell opens pages several times faster than a full browser. */
export function browserCandidates(full: boolean): (string | undefined)[] {
  if (process.env.SHOPDRILL_BROWSER) return [onPath(process.env.SHOPDRILL_BROWSER) ?? process.env.SHOPDRILL_BROWSER];
  const names = full ? FULL_BROWSERS : ['chromium-headless-shell', 'chrome-headless-shell', ...FULL_BROWSERS];
  return [
    undefined,
    ...names.flatMap((name) => onPath(name) ?? []),
    ...INSTALL_PLACES.filter((path) => existsSync(path)),
  ];
}

/** Its headless shell is installed beside it, and may be there alone. A launch that finds neither leaves temporary folders behind. */
const isDownloaded = (chromiumPath: string): boolean =>
  existsSync(chromiumPath) || existsSync(headlessShellBeside(chromiumPath));

/** The path of the browser that Shopdrill tries first, unless that is Playwright's own. */
export function systemBrowser(headed: boolean, chromiumPath: string): string | undefined {
  return browserCandidates(headed).find((path) => path !== undefined || isDownloaded(chromiumPath));
}

export interface BrowserOptions extends Pick<LaunchOptions, 'args' | 'tracesDir'> {
  headed?: boolean;
  /** Added to this process's environment. */
  env?: Record<string, string>;
  /** Makes it a full browser that takes extensions. They work only in its default context, which gets these options. */
  extensionContext?: BrowserContextOptions;
}

async function launch(options: LaunchOptions, extensionContext?: BrowserContextOptions): Promise<Browser> {
  const { chromium } = await import('playwright');
  if (!extensionContext) return chromium.launch(options);
  // With no folder named, the profile is a fresh one that goes with the browser.
  const context = await chromium.launchPersistentContext('', {
    ...options,
    ...extensionContext,
    channel: 'chromium',
    args: [...EXTENSIONS, ...(options.args ?? [])],
    ignoreDefaultArgs: ['--disable-extensions'],
  });
  return context.browser() as Browser;
}

/** Starts the first browser that works, and says which it was. */
export async function findAndLaunch({
  headed = false,
  args = [],
  env,
  tracesDir,
  extensionContext,
}: BrowserOptions = {}): Promise<{ browser: Browser; source: string }> {
  if (headed && process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    throw new HarnessError('A browser window needs a display, and neither DISPLAY nor WAYLAND_DISPLAY is set.');
  }
  const { chromium } = await import('playwright');
  // Shopdrill closes its browsers itself, after it has saved their traces.
  const signals = { handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false };
  const failures: string[] = [];
  for (const executablePath of browserCandidates(headed || !!extensionContext)) {
    if (executablePath === undefined && !isDownloaded(chromium.executablePath())) continue;
    const source = executablePath ?? "Playwright's Chromium";
    try {
      const options = {
        executablePath,
        headless: !headed,
        args: [...QUIET, WHOLE_TILES, ...(headed ? [] : NO_GPU), ...args],
        env: { ...browserEnvironment(), ...env },
        tracesDir,
        ...signals,
      };
      return { browser: await launch(options, extensionContext), source };
    } catch (error) {
      const reason = reasonOf(error);
      if (process.env.SHOPDRILL_BROWSER)
        throw new HarnessError(`SHOPDRILL_BROWSER names ${source}, which does not start: ${reason}`);
      if (!isNotDownloaded(error)) failures.push(`${source} does not start: ${reason}\n`);
    }
  }
  throw new NoBrowserError(
    `${failures.join('')}No working Chromium or Chrome${extensionContext ? ' that takes extensions' : ''} was found. Install one with:\n\n  ${INSTALL_COMMAND}`,
  );
}

export const launchBrowser = async (options?: BrowserOptions): Promise<Browser> =>
  (await findAndLaunch(options)).browser;

/** A browser that starts when it is first needed, and again if it has crashed. */
export class SharedBrowser {
  #starting: Promise<Browser> | undefined;
  #closed = false;

  constructor(readonly options: BrowserOptions = {}) {}

  get(): Promise<Browser> {
    if (!this.#starting) {
      const forget = (): void => {
        this.#starting = undefined;
      };
      this.#starting = launchBrowser(this.options);
      this.#starting.then((browser) => browser.on('disconnected', forget), forget);
    }
    return this.#starting;
  }

  /** For work that can be done twice. If it fails it gets a second try, in a new browser if this one has died. */
  async use<T>(work: (browser: Browser) => Promise<T>): Promise<T> {
    // Work that waited for its turn may come after the end, and must not start a browser that nobody will close.
    if (this.#closed) throw new HarnessError('The browser has been closed.');
    const browser = await this.get();
    try {
      return await whileAlive(browser, work);
    } catch (error) {
      const alive = await isAlive(browser);
      if (this.#closed) throw error;
      return whileAlive(alive ? browser : await this.get(), work);
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    await (await this.#starting?.catch(() => undefined))?.close();
  }
}
