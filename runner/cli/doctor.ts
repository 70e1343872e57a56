import type { Browser } from 'playwright';
import { renderPicture } from '../../server/store/pictures/render.ts';
import { Sandbox } from '../agents/sandbox/sandbox.ts';
import { launchOrInstall } from '../browser/install.ts';
import { findAndLaunch } from '../browser/launch.ts';
import { StoreServer } from '../episodes/store-server.ts';
import { sandboxSettings } from '../input/sandbox-settings.ts';
import { messageOf } from '../system/errors.ts';
import { removeFolder, scratchFolder } from '../system/scratch.ts';

export interface Finding {
  name: string;
  ok: boolean;
  detail: string;
  /** Runs work without it. */
  optional?: boolean;
}

async function loadAdmin(browser: Browser): Promise<string> {
  const server = await StoreServer.start();
  try {
    const page = await browser.newPage();
    const problems: string[] = [];
    page.on('response', (response) => response.ok() || problems.push(`${response.url()} answers ${response.status()}`));
    page.on('pageerror', (error) => problems.push(error.message));
    await page.goto(server.urlsOf(server.openStore(1, 'browser')).startUrl ?? '');
    if (problems.length > 0) throw new Error(problems.join('; '));
    const drawsLists = await page.evaluate(() => CSS.supports('appearance', 'base-select'));
    return `loads over loopback${drawsLists ? '' : ', but drop-down lists need Chromium 135 or later to take clicks by coordinates'}`;
  } finally {
    await server.close();
  }
}

async function trySandbox(): Promise<string> {
  (await Sandbox.prepare(sandboxSettings.parse({}))).close();
  return 'bubblewrap works, so `run --sandbox` can be used';
}

/** Tries each thing that a run depends on. */
export async function examineMachine({ install = false }): Promise<Finding[]> {
  const findings: Finding[] = [];
  const examine = async (name: string, test: () => Promise<string>, optional?: boolean): Promise<void> => {
    findings.push(
      await test().then(
        (detail) => ({ name, ok: true, detail, optional }),
        (error) => ({ name, ok: false, detail: messageOf(error), optional }),
      ),
    );
  };

  await examine('Node', async () => {
    const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
    if (major < 20 || (major === 20 && minor < 19))
      throw new Error(`${process.versions.node} is too old. Install 20.19 or later.`);
    return process.versions.node;
  });
  await examine('Scratch', async () => {
    await removeFolder(await scratchFolder());
    return 'the temporary folder is writable';
  });
  await examine('Pictures', async () => {
    await renderPicture({ shape: 'mug', color: 'Red', pattern: 'plain', backdrop: 0 });
    return 'sharp draws product photos';
  });
  await examine('Browser', async () => {
    const { browser, source } = await (install ? launchOrInstall() : findAndLaunch());
    try {
      await examine('Admin', () => loadAdmin(browser));
      return `${source} ${browser.version()}`;
    } finally {
      await browser.close();
    }
  });
  await examine('Sandbox', trySandbox, true);
  return findings;
}
