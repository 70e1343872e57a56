import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

/** Chromium takes no WOFF file as a system font, so the pages' own Inter will not do. */
const SPARE = '@expo-google-fonts/inter/400Regular/Inter_400Regular.ttf';

function writeFontConfig(): string {
  const folder = mkdtempSync(join(tmpdir(), 'shopdrill-font-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  const element = (name: string, path: string, attributes = ''): string =>
    `<${name}${attributes}>${path.replace(/&/g, '&amp;').replace(/</g, '&lt;')}</${name}>`;
  const usual = resolve(process.env.FONTCONFIG_FILE ?? '/etc/fonts/fonts.conf');
  const settings = [
    element('cachedir', folder),
    element('include', usual, ' ignore_missing="yes"'),
    element('dir', dirname(createRequire(import.meta.url).resolve(SPARE))),
  ];
  writeFileSync(join(folder, 'fonts.conf'), `<fontconfig>${settings.join('')}</fontconfig>`);
  return join(folder, 'fonts.conf');
}

const hasFonts = (): boolean => process.platform !== 'linux' || !!spawnSync('fc-list', [':', 'file']).stdout?.length;

let added: Record<string, string> | undefined;

/**
 * This process's environment, with a system font added if the machine has none. The pages bring their own fonts, but
 * with none to fall back on, Chromium aborts at some texts.
 */
export function browserEnvironment(): NodeJS.ProcessEnv {
  added ??= hasFonts() ? {} : { FONTCONFIG_FILE: writeFontConfig() };
  return { ...process.env, ...added };
}
