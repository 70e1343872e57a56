#!/usr/bin/env node
import { existsSync } from 'node:fs';

const main = new URL('../dist/runner/cli/bin/main.js', import.meta.url);
if (existsSync(main)) await import(main.href);
else {
  console.error('Shopdrill is not built yet. Run `npm run setup` in its folder.');
  process.exitCode = 1;
}
