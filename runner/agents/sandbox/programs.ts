import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { inPackage } from '../../../storefront/web/assets.ts';
import { browserCandidates } from '../../browser/launch.ts';

const namesIn = (folder: string, wanted: RegExp): string[] =>
  (existsSync(folder) ? readdirSync(folder) : []).flatMap((name) => (wanted.test(name) ? join(folder, name) : []));

/** Of `/etc`, only what programs need to start, to draw text and to check certificates. */
const SETTINGS =
  /^(alternatives|ld\.so\..*|ld-musl.*|fonts|ca-certificates|crypto-policies|chromium(\.d)?|localtime|os-release|mime\.types|protocols|services|python[\d.]*|java.*|perl|php)$/;

const system = (): string[] => [
  // Containers often keep a project in /usr/src.
  ...namesIn('/usr', /^(?!src$)/),
  ...namesIn('/', /^(s?bin|lib(32|64|x32)?)$/),
  ...namesIn('/etc', SETTINGS),
  ...['/etc/ssl', '/etc/pki/tls'].flatMap((folder) =>
    namesIn(folder, /^(certs|cert\.pem|ca-bundle\.pem|openssl\.cnf)$/),
  ),
  ...['/etc/pki/ca-trust', '/var/lib/ca-certificates', '/var/cache/fontconfig', '/nix/store'],
];

/** File by file, as its folder may be a home folder's `bin`. */
function runningNode(): string[] {
  const bin = dirname(process.execPath);
  const { sharedObjects } = process.report.getReport() as { sharedObjects: string[] };
  return [
    process.execPath,
    resolve(bin, '../lib/node_modules/npm'),
    ...namesIn(bin, /^np[mx]$/),
    ...sharedObjects.filter(isAbsolute).map((path) => resolve(path)),
  ];
}

/** The folder in which Playwright keeps the browsers that it downloads. */
export async function downloadedBrowsers(): Promise<string> {
  const { chromium } = await import('playwright');
  return chromium.executablePath().replace(/\/chromium-\d+\/.*/s, '');
}

function installedBrowsers(): string[] {
  return browserCandidates(false).flatMap((path) => {
    if (!path || !existsSync(path)) return [];
    const folder = dirname(realpathSync(path));
    return existsSync(join(folder, 'icudtl.dat')) ? [folder, resolve(path)] : resolve(path);
  });
}

/** Wherever Node looks for Shopdrill's dependencies. */
export const packageFolders = (): string[] =>
  (createRequire(inPackage('package.json')).resolve.paths('playwright') ?? []).filter(
    (folder) => folder.endsWith('/node_modules') && existsSync(folder),
  );

/** What every sandbox can read. */
export const programPaths = async (): Promise<string[]> =>
  [
    ...system(),
    ...runningNode(),
    ...namesIn(await downloadedBrowsers(), /^chromium/),
    ...installedBrowsers(),
    ...packageFolders(),
    ...['package.json', 'bin'].map(inPackage),
  ].filter((path) => existsSync(path));
