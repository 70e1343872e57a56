import type { z } from 'zod';
import { type Command, type Step, step as uncheckedStep } from '../../server/engine/command.ts';
import { COMMANDS_BY_EXPORT } from '../../server/store/registry.ts';
import { listOf } from '../../server/values/text.ts';

// A user's file is loaded without checking its types, so a wrong name or field is caught here, at the line that has it.

/** The commands about the same thing as `name`, by its last word, or else all of them. */
function namesLike(name: string): string[] {
  const all = Object.keys(COMMANDS_BY_EXPORT).sort();
  const thing = /[A-Z][a-z]+$/.exec(name)?.[0].replace(/s$/, '');
  const near = all.filter((each) => thing && each.includes(thing));
  return near.length > 0 ? near : all;
}

/** Every command of the store, for `step` and `world.run`, as in `step(commands.adjustStock, { ... })`. */
export const commands = new Proxy(COMMANDS_BY_EXPORT, {
  get(known, name) {
    // `await` and JSON.stringify ask any object for the last two.
    if (typeof name === 'symbol' || name in known || ['then', 'toJSON'].includes(name)) return Reflect.get(known, name);
    throw new Error(`There is no commands.${name}. Did you mean ${listOf(namesLike(name), 'or')}?`);
  },
});

/** A command with its input. Throws on a field that is unknown, missing or of the wrong type; values are the store's to refuse. */
export function step<S extends z.ZodObject>(command: Command<S>, input: z.input<S>): Step {
  const { error } = command.input.safeParse(input);
  const slip = error?.issues.find(({ code }) => code === 'unrecognized_keys' || code === 'invalid_type');
  if (!slip) return uncheckedStep(command, input);
  const where = slip.path.length > 0 ? ` at ${slip.path.join('.')}` : '';
  const fields = listOf(Object.keys(command.input.shape));
  throw new Error(
    `The input of ${command.name} is wrong${where}. ${slip.message.replace(/\.$/, '')}. It takes ${fields}.`,
  );
}
