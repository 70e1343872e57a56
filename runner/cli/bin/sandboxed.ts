// `shopdrill` as an agent has it in a sandbox.

import { UsageError } from '../../system/errors.ts';
import { addMcp } from '../commands/mcp.ts';
import { addStore } from '../commands/store.ts';
import { execute, newProgram } from '../program.ts';

const program = newProgram();
addMcp(program);
addStore(program);
program.hook('preAction', (_program, command) => {
  const { SHOPDRILL_TASK, SHOPDRILL_MCP_URL } = process.env;
  if (command.name() === 'mcp' && !(command.opts().url ?? SHOPDRILL_MCP_URL ?? SHOPDRILL_TASK))
    throw new UsageError('In a sandbox, `shopdrill mcp` has no store of its own. Give it --url or SHOPDRILL_MCP_URL.');
});
await execute(program);
