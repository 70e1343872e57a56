import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { inPackage } from '../../../storefront/web/assets.ts';
import { writeWhole } from '../../system/files.ts';

/** The programs that run inside, and the modules that they load late. */
const ENTRIES = [
  'runner/agents/sandbox/inside/init.js',
  'runner/agents/sandbox/inside/browser-host.js',
  'runner/cli/bin/sandboxed.js',
  'runner/agents/module-host.js',
  'runner/cli/store-client.js',
  'runner/cli/mcp-bridge.js',
];

/** Fills `folder` with what stands in for `dist/` inside: those programs and what they import, and nothing else. */
export async function copyRuntime(folder: string): Promise<void> {
  const files = new Set(ENTRIES);
  for (const file of files) {
    if (/^(scenarios|graders)\//.test(file)) throw new Error(`Code that runs in the sandbox imports ${file}.`);
    const code = await readFile(inPackage(`dist/${file}`), 'utf8');
    for (const [, path = ''] of code.matchAll(/(?:^import| from) ['"](\.[^'"]+\.js)['"];$/gm))
      files.add(join(dirname(file), path));
    writeWhole(join(folder, file), code);
  }
  writeWhole(join(folder, 'runner/cli/bin/main.js'), "import './sandboxed.js';\n");
}
