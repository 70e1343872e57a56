import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { ratio, timed } from './pairs.js';

const BIN = fileURLToPath(new URL('../../bin/shopdrill.js', import.meta.url));

// Node reads the extra certificates as it starts, which would flatter the ratio.
const { NODE_EXTRA_CA_CERTS: _, ...env } = process.env;
const node =
  (...args) =>
  () =>
    timed(() => execFileSync(process.execPath, args, { env }));

export default [
  {
    id: 'list',
    name: '`shopdrill list`',
    of: '`node -e 0`',
    atMost: 8,
    take: () => ratio({ ours: node(BIN, 'list'), floor: node('-e', '0') }),
  },
];
