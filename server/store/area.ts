import type { Action } from '../engine/command.ts';
import type { Query, Resource } from '../engine/query.ts';
import type { OwnCatalog } from './catalog/own-seed.ts';
import type { KindDefinition } from './kind.ts';
import type { Permission, Role } from './office/roles.ts';
import type { Timeline } from './seed/timeline.ts';
import type { Kind, Records, State } from './state.ts';

/** For each kind of record, what must always be true of it, by name. */
export type Invariants = { [K in Kind]?: (row: Records[K], state: State) => Record<string, boolean> };

/** All that one area adds to the store. In each part, a name may be used by one area only. */
export interface Area<CommandFiles = Record<string, object>> {
  kinds?: { [K in Kind]?: KindDefinition<Records[K], keyof Records[K]> };
  /** The owner has every permission. */
  permissions?: { [P in Permission]?: { allows: string; roles: readonly Role[] } };
  /** Whole modules. Each command that they export is offered, and is `commands.<its export>` to scenarios. */
  commands?: CommandFiles;
  /** What only the outside world does, such as mail arriving. No interface offers these. */
  actions?: Record<string, Action>;
  resources?: Record<string, Resource>;
  queries?: Record<string, Query>;
  invariants?: Invariants;
  /** Each is held against the outcome of every command, of any area, and throws a refusal. */
  guards?: Record<string, (state: State, before: State, actor: string) => void>;
  /** `own` is a merchant's catalog, which takes the place of the sample products. */
  seeds?: Record<string, (timeline: Timeline, own?: OwnCatalog) => void>;
  /**
   * Every rule that a grader relies on and no instruction repeats. Graders find a policy by its title, and hold no
   * attempt to one that its store lacked, so titles must stay.
   */
  policies?: Record<string, { title: string; body: string }>;
  /** The fields, of records and of inputs, that hold cents. */
  moneyFields?: readonly string[];
  /** What the admin calls a field, where its own name will not do. */
  fieldNames?: Record<string, string>;
}

export const defineArea = <CommandFiles extends Record<string, object> = Record<never, object>>(
  area: Area<CommandFiles>,
): Area<CommandFiles> => area;
