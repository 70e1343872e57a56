import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);

export const versionOf = (packageName: string): string => require(`${packageName}/package.json`).version;

export const VERSION: string = versionOf('shopdrill');
