import { Command, InvalidArgumentError, Option } from 'commander';
import { jsonSchema } from '../../server/api/openapi.ts';
import { OPERATIONS, type Operation, requestFor } from '../../server/api/operations.ts';
import { Refusal } from '../../server/engine/refusal.ts';
import { groupBy } from '../../server/values/groups.ts';
import { isDecimal } from '../../server/values/typed.ts';
import { firstLine, HarnessError, UsageError } from '../system/errors.ts';
import { examples } from './plain-options.ts';
import { printJson } from './terminal.ts';

interface FieldSchema {
  type?: string | string[];
  description?: string;
  enum?: string[];
  items?: FieldSchema;
  anyOf?: FieldSchema[];
}

const kebab = (name: string): string => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new InvalidArgumentError('It is not valid JSON.');
  }
}

/** A flag for one field. Text is taken as it is, a list of texts is separated by commas, and all else is JSON. */
function flagFor(name: string, schema: FieldSchema, required: boolean): Option {
  const choices = schema.anyOf ?? [schema];
  const types = choices.flatMap(({ type = [] }) => type);
  const isList = choices.some(({ items }) => items?.type === 'string');
  const [type = 'json'] = types;
  const allowed = schema.enum ?? schema.items?.enum;
  const notes = [
    required && 'required',
    schema.description,
    allowed?.join(' | '),
    types.includes('null') && '"null" clears it',
  ];
  const hint = isList ? 'a,b' : type === 'array' || type === 'object' ? 'json' : type;
  return new Option(`--${kebab(name)} <${hint}>`, notes.filter(Boolean).join('; ')).argParser(
    (text): { value: unknown } => {
      // Wrapped, because the parser of arguments would turn null into an empty text.
      if (text === 'null' && types.includes('null')) return { value: null };
      if (type === 'string') return { value: text };
      if (isList && !text.startsWith('[')) return { value: text.split(',').flatMap((each) => each.trim() || []) };
      if (type !== 'integer' && type !== 'number') return { value: parseJson(text) };
      if (!isDecimal(text.replace(/^[+-]/, ''))) throw new InvalidArgumentError('Use a number.');
      return { value: Number(text) };
    },
  );
}

async function call(operation: Operation, given: Record<string, unknown>, url: string | undefined): Promise<void> {
  if (!url || !URL.canParse(url))
    throw new UsageError("Give an episode's cliUrl or apiUrl, with --url or in SHOPDRILL_CLI_URL.");
  let response: Response;
  try {
    response = await fetch(requestFor(url.replace(/\/$/, ''), operation, given));
  } catch (error) {
    if (error instanceof Refusal) throw new UsageError(error.message);
    throw new HarnessError(`The store does not answer: ${firstLine((error as Error).cause ?? error)}`);
  }
  if (!response.ok) process.exitCode = 1;
  if (response.status === 204) printJson({ deleted: true });
  else if (response.headers.get('Content-Type')?.includes('json')) printJson(await response.json());
  else process.stdout.write(Buffer.from(await response.arrayBuffer()));
}

function addOperation(group: Command, operation: Operation): void {
  const { properties = {}, required = [] } = jsonSchema(operation.arguments) as {
    properties?: Record<string, FieldSchema>;
    required?: string[];
  };
  const { id, dryRun, ...fields } = properties;
  const command = group
    .command(kebab(operation.name.split('.')[1] ?? ''))
    .alias(operation.name)
    .description(operation.description);
  if (id) command.argument('[id]', "the record's id");
  for (const [name, schema] of Object.entries(fields))
    command.addOption(flagFor(name, schema, required.includes(name)));
  if (dryRun) command.option('--dry-run', dryRun.description);
  command.option('--input <json>', 'any of the fields, as one JSON object', parseJson).action(() => {
    const { input = {}, url, json: _, dryRun, ...flags } = command.optsWithGlobals();
    if (typeof input !== 'object' || input === null || Array.isArray(input))
      throw new UsageError('--input must be a JSON object.');
    const values = Object.entries(flags).map(([name, { value }]) => [name, value]);
    const given = {
      ...input,
      ...Object.fromEntries(values),
      ...(dryRun && { dryRun }),
      ...(command.args[0] && { id: command.args[0] }),
    };
    return call(operation, given, url ?? process.env.SHOPDRILL_CLI_URL ?? process.env.SHOPDRILL_API_URL);
  });
}

/** `shopdrill store`: one subcommand for each query and command in the registry. */
export async function runStoreClient(args: readonly string[]): Promise<void> {
  const program = new Command('shopdrill store')
    .description("Read and change an episode's store. Replies are JSON; a refusal exits with 1.")
    .option('--url <url>', "an episode's cliUrl or apiUrl (default: from the environment)")
    .option('--json', 'accepted, as replies are always JSON')
    .exitOverride()
    .showHelpAfterError('Add --help to see the options.')
    .addHelpText(
      'after',
      examples(
        'shopdrill store inventory list --sku MUG-COV-RED',
        'shopdrill store inventory adjust inv_12 --delta -1 --reason sold --event-id EV-1',
        'shopdrill store variants update var_7 --version 3 --price 12.50 --dry-run',
      ),
    );
  for (const [kind, operations] of groupBy(OPERATIONS, ({ name }) => name.split('.')[0] ?? '')) {
    const group = program
      .command(kind)
      .description(operations.map(({ name }) => kebab(name.split('.')[1] ?? '')).join(', '));
    for (const operation of operations) addOperation(group, operation);
  }
  // `inventory.adjust`, as the audit log and the API's description name it, is `inventory adjust`.
  const [first = ''] = args;
  await program.parseAsync(
    first.includes('.') && !first.startsWith('-') ? [first.split('.')[0] ?? '', ...args] : args,
    { from: 'user' },
  );
}
