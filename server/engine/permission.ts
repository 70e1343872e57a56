import { roleOf } from '../store/office/lookups.ts';
import { PERMISSIONS } from '../store/office/roles.ts';
import type { State } from '../store/state.ts';
import type { Command } from './command.ts';
import { Refusal } from './refusal.ts';

export function checkPermission(state: State, actor: string, command: Command): void {
  const role = roleOf(state, actor);
  if (!role.permissions.includes(command.permission)) {
    throw new Refusal(
      'FORBIDDEN',
      `Your role, ${role.title}, lacks the permission to ${PERMISSIONS[command.permission].toLowerCase()}.`,
    );
  }
}
