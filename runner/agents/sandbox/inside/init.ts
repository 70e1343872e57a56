// The first program in a sandbox. It opens the routes that lead out, says so on descriptor 3, and runs the command.
// Arguments: the routes as JSON, then the command.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, writeSync } from 'node:fs';
import { constants } from 'node:os';
import { openRelay } from '../../../system/relay.ts';
import type { Route } from '../places.ts';

const [routes = '[]', program = '', ...args] = process.argv.slice(2);
for (const { host, port, path } of JSON.parse(routes) as Route[]) await openRelay({ host, port }, { path });
writeSync(3, 'ready');
closeSync(3);
// In a group of its own, so that a script that ends with `kill 0` does not end the sandbox.
const [code, signal] = await once(spawn(program, args, { stdio: 'inherit', detached: true }), 'exit');
process.exit(code ?? 128 + constants.signals[signal as NodeJS.Signals]);
