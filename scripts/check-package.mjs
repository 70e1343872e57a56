// Installs Shopdrill into temporary projects as its users do, from `npm pack` and from a git URL, and uses it there.
// It packs dist/ as it is, so build first.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const checkout = fileURLToPath(new URL('..', import.meta.url));
const root = mkdtempSync(join(tmpdir(), 'shopdrill-package-'));
process.on('exit', () => rmSync(root, { recursive: true, force: true }));

function run(cwd, command, ...args) {
  console.error(`${cwd === checkout ? 'checkout' : relative(root, cwd)}$ ${command} ${args.join(' ')}`);
  const { status, stdout, stderr, error } = spawnSync(command, args, { cwd, encoding: 'utf8', maxBuffer: 2 ** 28 });
  if (status === 0) return stdout;
  console.error(error?.message ?? stdout + stderr);
  return process.exit(1);
}

// Without --no, npx would look in the registry for a command that the install failed to provide.
const shopdrill = (project, ...args) => run(project, 'npx', '--no', '--', 'shopdrill', ...args);

function installAndRun(name, spec) {
  const project = join(root, name);
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
  run(project, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', spec);
  const summary = JSON.parse(shopdrill(project, 'run', '--suite', 'smoke', '--agent', 'reference', '--json'));
  const [{ attempts, accepted }] = summary.configurations;
  assert(attempts > 0 && accepted === attempts, `${accepted} of ${attempts} attempts were accepted.`);
  return project;
}

/** Holds what a commit of the working tree would, so that uncommitted work is checked too. */
function repository() {
  const folder = join(root, 'repository');
  const isSource = (path) =>
    !['node_modules', 'dist', 'runs', 'test-results', '.git'].includes(relative(checkout, path));
  cpSync(checkout, folder, { recursive: true, filter: isSource });
  const settings = ['user.name=Check', 'user.email=check@shopdrill.example', 'commit.gpgsign=false'];
  run(folder, 'git', 'init', '--quiet');
  run(folder, 'git', 'add', '--all');
  run(folder, 'git', ...settings.flatMap((each) => ['-c', each]), 'commit', '--quiet', '--message', 'Check');
  return folder;
}

function installedFiles(project) {
  const folder = join(project, 'node_modules/shopdrill');
  const hash = (name) =>
    createHash('sha256')
      .update(readFileSync(join(folder, name)))
      .digest('hex');
  return readdirSync(folder, { recursive: true })
    .filter((name) => !name.startsWith('node_modules') && statSync(join(folder, name)).isFile())
    .sort()
    .map((name) => `${name} ${hash(name)}`);
}

run(checkout, 'npm', 'pack', '--ignore-scripts', '--pack-destination', root);
const tarball = readdirSync(root).find((name) => name.endsWith('.tgz'));
const packed = installAndRun('from-tarball', join(root, tarball));
const cloned = installAndRun('from-git', `git+${pathToFileURL(repository())}`);

// The two hold the same bytes, so the rest is checked in one.
assert.deepEqual(installedFiles(cloned), installedFiles(packed));
cpSync(join(checkout, 'tests/package'), packed, { recursive: true });
run(packed, process.execPath, 'assets.mjs');
shopdrill(packed, 'new', 'mine/first');
shopdrill(packed, 'verify', '--scenarios', 'drills');
const tutorial = readFileSync(join(packed, 'node_modules/shopdrill/docs/tutorial.md'), 'utf8');
const [story, controls] = [...tutorial.matchAll(/^```ts \S+\n(.*?)^```/gms)].map(([, code]) => code);
writeFileSync(join(packed, 'drills/tutorial.ts'), story.replace(/^export .*\n/m, controls));
run(packed, process.execPath, join(checkout, 'node_modules/typescript/bin/tsc'));
console.error('The package works from a tarball and from git.');
