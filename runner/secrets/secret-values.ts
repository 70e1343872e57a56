import { existsSync } from 'node:fs';
import { delimiter } from 'node:path';

/** A value to keep out of a run, with what stands in its place. */
export interface Suspect {
  name: string;
  value: string;
  /** Its name says that it is a secret. Any other is suspect only because nothing says that it is harmless. */
  declared: boolean;
}

const PASSWORD_NAME = /PASS(WD|PHRASE)?$|PASSWORD|SECRET|PWD|(^|[_-])(PW|PIN)$/i;
const SECRET_NAME = new RegExp(`${PASSWORD_NAME.source}|KEY|TOKEN|CREDENTIAL|AUTH(?!OR)|AUTHORIZ|COOKIE|PRIVATE`, 'i');

/** Variables that describe the machine or the build. */
const HARMLESS_VARIABLE =
  /^(OLD)?PWD$|^(LANG|LANGUAGE|TERM|TZ|USER|LOGNAME|LS_COLORS|NODE_OPTIONS|_)$|^(LC|XDG|npm_package|npm_lifecycle)_|(PATH|HOME|DIR|VERSION|MODEL|REGION|HOST|HOSTNAME|SHA|user_agent)$/;

/** Shorter values would blank out ordinary text. */
const [MIN_DECLARED, MIN_LENGTH] = [6, 8];

const FILE_NAME = /^[\w./-]+\.([cm]?[jt]s|py|rb|pl|php|sh|jsonl?|ya?ml|toml|txt|md|csv|log|png)$/;
const URL_PASSWORD = /:\/\/[^/\s:@]*:([^/\s]+)@/g;
const NAMED_VALUE =
  /(?<![\w-])(?:([\w-]+)["']? ?[=:]|(--[\w-]+) ) ?(?=(?:(?:Bearer|Basic|Token) )?(?:"([^"]{1,999})"|'([^']{1,999})'|([^\s"'&;,]{1,4096})))/gi;
const WORD = /[^\s"'=&?:;,@/\\(){}[\]<>]+/g;

export const isSecretName = (name: string): boolean => SECRET_NAME.test(name);

/** A word, a number or a date, as in `AUTH_MODE=standard` or `MAX_TOKENS=10000000`. */
export const isPlain = (value: string): boolean => /^([a-z]{1,15}|[\d.,:-]{1,15})$/i.test(value);

export const isPath = (value: string): boolean => value !== '' && existsSync(value);

const looksLikeKey = (word: string): boolean => word.length >= 20 || (/\d/.test(word) && /[a-z]/i.test(word));

const isDeclared = (name: string, value: string): boolean =>
  isSecretName(name) && value.length >= MIN_DECLARED && (!isPlain(value) || PASSWORD_NAME.test(name)) && !isPath(value);

const isSuspect = (value: string): boolean =>
  value.length >= MIN_LENGTH && !isPlain(value) && !FILE_NAME.test(value) && !value.split(delimiter).some(isFullPath);

const isFullPath = (value: string): boolean => value.includes('/') && isPath(value);

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** The value itself, a password in a URL, and what stands after a name, as in a header or a query. */
function declaredIn(name: string, value: string): string[] {
  const named = [...value.matchAll(NAMED_VALUE)].flatMap(([, key, flag, double, single, bare]) => {
    const inner = double ?? single ?? bare ?? '';
    return isDeclared(key ?? flag ?? '', inner) && !inner.startsWith('$') ? inner : [];
  });
  const passwords = [...value.matchAll(URL_PASSWORD)].map(([, password = '']) => password);
  return [...(isDeclared(name, value) ? [value] : []), ...named, ...passwords]
    .flatMap((each) => [each, decoded(each)])
    .filter((each) => each.length >= MIN_DECLARED);
}

/** A program may print a value whole, or only the part that it uses. A URL's host or the JSON around a key is no secret. */
function undeclaredIn(value: string, isWholeSuspect: boolean): string[] {
  if (!isSuspect(value)) return [];
  const whole = isWholeSuspect && !/^(\w+:\/\/|[{[])/.test(value) ? [value] : [];
  const parts = value.split(/\s+/).flatMap((part) => (isPath(part) ? [] : (part.match(WORD) ?? [])));
  return [...whole, ...parts.filter((word) => looksLikeKey(word) && isSuspect(word))];
}

const suspects = (name: string, declared: string[], undeclared: string[]): Suspect[] => [
  ...declared.map((value) => ({ name, value, declared: true })),
  ...undeclared.map((value) => ({ name, value, declared: false })),
];

/** In a value from a command line or from settings. */
export const suspectsIn = (name: string, value: string): Suspect[] =>
  suspects(name, declaredIn(name, value), undeclaredIn(value, true));

export const suspectsInEnvironment = (env: NodeJS.ProcessEnv): Suspect[] =>
  Object.entries(env).flatMap(([name, value = '']) => {
    if (HARMLESS_VARIABLE.test(name) && !isSecretName(name)) return suspects(name, declaredIn('', value), []);
    return suspects(name, declaredIn(name, value), undeclaredIn(value, !/\s/.test(value) && looksLikeKey(value)));
  });
