import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { inflateSync } from 'node:zlib';
import { typefaceFile } from '../../server/store/pictures/typefaces.ts';

/** A WOFF file is a font's tables, each perhaps deflated. Chromium takes a system font only unwrapped. */
function unwrap(woff: Buffer): Buffer {
  const count = woff.readUInt16BE(12);
  const font = Buffer.alloc(woff.readUInt32BE(16));
  woff.copy(font, 0, 4, 8);
  font.writeUInt16BE(count, 4);
  let end = 12 + 16 * count;
  for (let index = 0; index < count; index++) {
    const field = (place: number): number => woff.readUInt32BE(44 + 20 * index + 4 * place);
    const [tag, start, storedSize, size, checksum] = [field(0), field(1), field(2), field(3), field(4)];
    for (const [place, value] of [tag, checksum, end, size].entries())
      font.writeUInt32BE(value, 12 + 16 * index + 4 * place);
    const stored = woff.subarray(start, start + storedSize);
    (storedSize < size ? inflateSync(stored) : stored).copy(font, end);
    end += Math.ceil(size / 4) * 4;
  }
  return font;
}

function writeSpare(): string {
  const folder = mkdtempSync(join(tmpdir(), 'shopdrill-font-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  writeFileSync(join(folder, 'spare.ttf'), unwrap(readFileSync(typefaceFile('Inter', 'latin', 400, 'woff'))));
  const element = (name: string, path: string, attributes = ''): string =>
    `<${name}${attributes}>${path.replace(/&/g, '&amp;').replace(/</g, '&lt;')}</${name}>`;
  const usual = resolve(process.env.FONTCONFIG_FILE ?? '/etc/fonts/fonts.conf');
  const settings = [
    element('cachedir', folder),
    element('include', usual, ' ignore_missing="yes"'),
    element('dir', folder),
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
  added ??= hasFonts() ? {} : { FONTCONFIG_FILE: writeSpare() };
  return { ...process.env, ...added };
}
