import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { launchBrowser } from '../../dist/runner/browser/launch.js';
import { loadResults } from '../../dist/runner/reports/results/results.js';
import { writeReports } from '../../dist/runner/reports/write.js';
import { makeBigRun } from './big-run.js';
import { ratio, timed } from './pairs.js';

/** From a blank page until the list of attempts shows. */
async function opening() {
  const [root, browser] = [mkdtempSync(join(tmpdir(), 'bench-')), await launchBrowser()];
  const opener = async (count) => {
    const folder = join(root, String(count));
    makeBigRun(folder, count);
    await writeReports(await loadResults(folder), folder);
    return async () => {
      const page = await browser.newPage();
      const time = await timed(async () => {
        await page.goto(pathToFileURL(join(folder, 'report.html')).href);
        await page.locator('#attempts a').first().waitFor();
      });
      await page.close();
      return time;
    };
  };
  try {
    return await ratio({ pairs: 7, warmUps: 1, ours: await opener(10_000), floor: await opener(100) });
  } finally {
    await browser.close();
    rmSync(root, { recursive: true });
  }
}

export default [
  { id: 'report', name: 'Opening a report of 10,000 attempts', of: 'one of 100', atMost: 2, take: opening },
];
