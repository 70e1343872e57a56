export type Secret = [name: string, value: string];

const SECRET_NAME = /KEY|TOKEN|SECRET|PASS(WORD|WD|PHRASE)?$|PASSWORD|CREDENTIAL|AUTH(?!OR)|COOKIE|PRIVATE/i;

/** Shorter values, such as `true`, would blank out ordinary words. */
const MIN_LENGTH = 8;

const isPlain = (value: string): boolean => /^([a-z]{1,15}|\d{1,15})$/i.test(value);

/** A word or a number, as in `AUTH_MODE=standard` or `MAX_TOKENS=10000000`, is a setting unless it is called a password. */
const isSetting = (name: string, value: string): boolean => isPlain(value) && !/PASS|SECRET/i.test(name);

/** The values of variables whose names sound secret, and passwords in URLs, whatever the variable is called. */
function secretsIn(variables: Iterable<[string, string | undefined]>): Secret[] {
  return [...variables].flatMap(([name, value = '']): Secret[] => {
    const secret =
      SECRET_NAME.test(name) && !value.startsWith('/') && !isSetting(name, value)
        ? value
        : (/:\/\/[^/\s:@]*:([^/\s@]+)@/.exec(value)?.[1] ?? '');
    return secret.length >= MIN_LENGTH ? [[name, secret]] : [];
  });
}

/** Keeps secrets out of what a run stores: those in the environment, and those written into the agents' commands. */
export class Redactor {
  readonly #secrets: Secret[];
  /** A password that is a plain word may also be the name of a table or a scenario, so data keeps it. */
  readonly #unmistakable: Secret[];

  /** `known` are secrets whatever they are called. */
  constructor(commands: readonly string[] = [], known: readonly Secret[] = []) {
    const assignments = commands.flatMap((command) => [
      ...command.matchAll(/(?:([\w-]+)=|--([\w-]+) +)["']?([^\s"']+)/g),
    ]);
    const written = assignments.map(
      ([, name, flag, value]): Secret => [name ?? flag ?? '', value?.startsWith('$') ? '' : (value ?? '')],
    );
    this.#secrets = secretsIn([...Object.entries(process.env), ...written])
      .concat(known.filter(([, value]) => value.length >= MIN_LENGTH))
      .flatMap(([name, value]) =>
        [...new Set([value, JSON.stringify(value).slice(1, -1), encodeURIComponent(value)])].map(
          (each): Secret => [name, each],
        ),
      )
      .sort((a, b) => b[1].length - a[1].length);
    this.#unmistakable = this.#secrets.filter(([, spelling]) => !isPlain(spelling));
  }

  /** Those in a text, for a process that is given the text and has another environment. */
  foundIn(text: string): Secret[] {
    return this.#secrets.filter(([, spelling]) => text.includes(spelling));
  }

  /** For free text: a log, a command, an error. */
  text(text: string, secrets: readonly Secret[] = this.#secrets): string {
    return secrets.reduce((rest, [name, spelling]) => rest.replaceAll(spelling, `[redacted ${name}]`), text);
  }

  /** A copy of plain data, with every string in it redacted. */
  data<T>(value: T): T {
    return JSON.parse(JSON.stringify(value), (_key, each) =>
      typeof each === 'string' ? this.text(each, this.#unmistakable) : each,
    );
  }

  /** For a file that may be text or not. Only one that holds a secret is changed. */
  bytes(bytes: Uint8Array): Uint8Array {
    const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    const found = this.#unmistakable.filter(([, spelling]) => buffer.includes(spelling));
    return found.length > 0 ? Buffer.from(this.text(buffer.toString(), found)) : bytes;
  }
}
