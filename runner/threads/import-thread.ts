// A thread for the commands and queries that read a large file.

import { sizeOf } from '../../server/engine/aside.ts';
import { execute } from '../../server/engine/execute.ts';
import { Store } from '../../server/engine/store.ts';
import { commandNamed, QUERIES } from '../../server/store/registry.ts';
import { type Delta, fromDelta, toDelta } from './delta.ts';
import { answerTasks } from './pool.ts';

interface Asked {
  state: Delta;
  actor: string;
  name: string;
  input: Record<string, unknown>;
  duration?: number;
}

const tasks = {
  query: async ({ state, actor, name, input }: Asked): Promise<unknown> =>
    QUERIES.find((query) => query.name === name)?.run(new Store(await fromDelta(state), actor), input),

  async execute({ actor, name, input, duration, ...asked }: Asked) {
    const before = await fromDelta(asked.state);
    const { state, patches, ...rest } = execute(before, actor, commandNamed(name), input, duration);
    return { ...rest, size: sizeOf(patches), state: state === before ? undefined : await toDelta(state, before) };
  },
};

export type ImportTasks = typeof tasks;

answerTasks(tasks);
