import { execFileSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, inRepo, test } from './fixtures.ts';

test('on a machine with no fonts, the browser draws text and survives a date field', ({ cli }) => {
  test.skip(process.platform !== 'linux', 'Only Linux can be without fonts.');
  writeFileSync(cli.path('fonts.conf'), `<fontconfig><cachedir>${cli.path('cache')}</cachedir></fontconfig>`);
  const program = `
    import { launchBrowser } from '${pathToFileURL(inRepo('dist/runner/browser/launch.js'))}';
    const browser = await launchBrowser();
    const page = await browser.newPage();
    await page.setContent('<b>Hello</b><select><option>a</option></select><input type="date"><p>é́ 漢字</p>');
    await page.screenshot();
    console.log(String((await page.locator('b').boundingBox()).width));
    await browser.close();`;
  const env = { ...process.env, FONTCONFIG_FILE: cli.path('fonts.conf'), TMPDIR: cli.path() };
  const width = execFileSync(process.execPath, ['--input-type=module', '--eval', program], { env, encoding: 'utf8' });
  expect(Number(width)).toBeGreaterThan(20);
  expect(readdirSync(cli.path()).filter((name) => name.startsWith('shopdrill-'))).toEqual([]);
});
