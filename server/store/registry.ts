// All that is derived from the list of areas. No area may import this, or it would load before the areas that it reads.

import type { Action, Command } from '../engine/command.ts';
import type { Query, Resource } from '../engine/query.ts';
import { Refusal } from '../engine/refusal.ts';
import { emptyTable, put } from '../engine/table.ts';
import type { Instant } from '../values/time.ts';
import type { Area, Invariants } from './area.ts';
import * as areas from './areas.ts';
import { FIELD_NAMES, MONEY_FIELDS } from './changes.ts';
import type { KindDefinition } from './kind.ts';
import { PERMISSIONS, type Permission, ROLE_NAMES, ROLES } from './office/roles.ts';
import { inOrder, PUBLISHED_ORDER, PUBLISHED_ROLE_ORDER } from './published-order.ts';
import { ALL_KINDS, type Areas, KINDS, type Kind, registerKind, type Shop, type State } from './state.ts';

const AREAS: readonly Area[] = Object.values(areas);

type Part = Exclude<keyof Area, 'moneyFields'>;
type ValueIn<T> = T extends unknown ? NonNullable<T[keyof T]> : never;
type Entry<P extends Part> = [name: string, value: ValueIn<NonNullable<Area[P]>>];

/** One part of every area, by name. */
function collect<P extends Part>(part: P): Entry<P>[] {
  const entries = AREAS.flatMap((area) => Object.entries(area[part] ?? {}) as Entry<P>[]);
  const twice = entries.find(([name], at) => entries.findIndex(([other]) => other === name) < at);
  if (twice) throw new Error(`Two areas have ${twice[0]} among their ${part}. Rename one.`);
  return inOrder(Reflect.get(PUBLISHED_ORDER, part) ?? '', entries);
}

const valuesOf = <P extends Part>(part: P) => collect(part).map(([, value]) => value);

for (const [kind, definition] of collect('kinds')) registerKind(kind as Kind, definition as KindDefinition);
for (const [field, name] of collect('fieldNames')) FIELD_NAMES.set(field, name);
for (const field of AREAS.flatMap((area) => area.moneyFields ?? [])) MONEY_FIELDS.add(field);
for (const [name, { allows }] of collect('permissions')) PERMISSIONS[name as Permission] = allows;
for (const role of ROLE_NAMES) {
  for (const [name, { roles }] of inOrder(PUBLISHED_ROLE_ORDER[role], collect('permissions')))
    if (role === 'owner' || roles.includes(role)) ROLES[role].permissions.push(name as Permission);
}

type AllOf<Union> = (Union extends unknown ? (each: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;
type Exports = AllOf<ValueIn<NonNullable<Areas[keyof Areas]['commands']>>>;

export type CommandsByExport = {
  readonly [Name in keyof Exports as Exports[Name] extends Pick<Command, 'permission'> ? Name : never]: Exports[Name];
};

const isCommand = (entry: [string, unknown]): entry is [string, Command] => 'permission' in Object(entry[1]);

// Loaders differ in how they order a module's exports.
const exportedCommands = valuesOf('commands').flatMap((file) =>
  Object.entries(file)
    .filter(isCommand)
    .sort(([a], [b]) => (a < b ? -1 : 1)),
);

export const COMMANDS_BY_EXPORT = Object.fromEntries(exportedCommands) as unknown as CommandsByExport;

export const COMMANDS: readonly Command[] = exportedCommands.map(([, command]) => command);

export const RESOURCES: readonly Resource[] = valuesOf('resources');

// The query that says where and who the caller is opens the list.
export const QUERIES: readonly Query[] = valuesOf('queries').toSpliced(
  1,
  0,
  ...RESOURCES.flatMap((each) => each.queries),
);

export const INVARIANTS: Invariants = Object.fromEntries(collect('invariants'));

export const GUARDS = valuesOf('guards');

export const SEEDS = valuesOf('seeds');

export const HANDBOOK = valuesOf('policies');

const COMMANDS_BY_NAME = new Map(COMMANDS.map((command) => [command.name, command]));

export function commandNamed(name: string): Command {
  const command = COMMANDS_BY_NAME.get(name);
  if (!command) throw new Refusal('NOT_FOUND', `There is no command called ${name}.`);
  return command;
}

const ACTIONS_BY_NAME = new Map(valuesOf('actions').map((action) => [action.name, action]));

export const actionNamed = (name: string): Action => ACTIONS_BY_NAME.get(name) ?? commandNamed(name);

export function resourceFor(kind: Kind): Resource {
  const resource = RESOURCES.find((each) => each.kind === kind);
  if (!resource) throw new Error(`No resource is registered for ${kind}.`);
  return resource;
}

/** A store with no records but those that every store has. */
export function emptyState(shop: Shop, now: Instant): State {
  const tables = ALL_KINDS.map((kind) => {
    const { prefix, initialRows } = KINDS[kind];
    return [kind, (initialRows?.(now) ?? []).reduce((table, row) => put(table, row.id, row), emptyTable(prefix))];
  });
  return { shop, now, ...Object.fromEntries(tables) };
}
