// Takes a fresh clone to a working one: dependencies, build, browser. It skips what is already in place, and it is
// plain JavaScript because it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

function stop(message) {
  console.error(message);
  process.exit(1);
}

function run(what, command, args) {
  // On Windows, npm is a batch file, which only a shell can start.
  const shell = process.platform === 'win32' && command === 'npm';
  const { status, error } = spawnSync(command, args, { stdio: ['ignore', 2, 2], shell });
  if (status !== 0) stop(`Set-up stopped while ${what}.${error ? ` ${error.message}` : ''}`);
}

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19))
  stop(`Shopdrill needs Node 20.19 or later, and this is ${process.versions.node}.`);

const STAMP = 'node_modules/.shopdrill-installed';
const lockHash = createHash('sha256').update(readFileSync('package-lock.json')).digest('hex');
if (!existsSync(STAMP) || readFileSync(STAMP, 'utf8') !== lockHash) {
  console.error('Installing dependencies...');
  run('installing dependencies', 'npm', [
    'ci',
    '--include=dev',
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
    '--loglevel=error',
  ]);
  writeFileSync(STAMP, lockHash);
}

rmSync('dist', { recursive: true, force: true });
run('building', process.execPath, ['scripts/build.mjs']);
run('looking for a browser', process.execPath, ['bin/shopdrill.js', 'doctor', '--install', '--quiet']);
console.error('Shopdrill is set up.');
