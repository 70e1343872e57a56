import { lineOf, onPath, type Token, tokensOf } from '../system/shell.ts';
import { isPath, isSecretName, type Suspect, suspectsIn } from './secret-values.ts';

/** What a run may keep of something, and what in the rest it must redact. */
export interface Sifted<T> {
  kept: T;
  suspects: Suspect[];
}

export const REDACTED = '[redacted]';

const OPTION = /^(--?|-[A-Za-z]{1,3}|--[a-z]{1,15}([_-][a-z]{1,15}){0,4})$/;
const VARIABLE = /^"?\$(\w+|\{\w+\})"?$/;
const VARIABLE_NAME = /^[A-Z]+(_[A-Z]+)+$/;
const COMMON_WORD =
  /^(shopdrill|store|mcp|run|start|cd|exec|exit|export|set|source|if|then|else|fi|while|until|do|done|false|\d{1,3}|\d\.\d{1,3})$/;

const isHarmless = ({ raw, value }: Pick<Token, 'raw' | 'value'>): boolean =>
  value === '' ||
  VARIABLE.test(raw) ||
  COMMON_WORD.test(value) ||
  isPath(value) ||
  (/^[\w.+-]+$/.test(value) && !!onPath(value));

/** Keeps programs, paths that exist, options' names, variables and small numbers. */
function siftLine(line: string): Sifted<string> {
  const suspects: Suspect[] = [];
  let [kept, done, option] = ['', 0, ''];
  for (const token of tokensOf(line)) {
    const [, written = ''] = /^([\w-]+)=/.exec(token.raw) ?? [];
    const isNamed =
      token.role === 'assignment' || OPTION.test(written) || /^[A-Z]+$/.test(written) || VARIABLE_NAME.test(written);
    const prefix = isNamed ? `${written}=` : '';
    const [raw, value] = [token.raw.slice(prefix.length), token.value.slice(prefix.length)];
    const name = (isNamed ? written : option).replace(/^--?/, '') || 'argument';
    const isOption = !isNamed && OPTION.test(raw);
    const isKept =
      token.role === 'operator' ||
      isOption ||
      (isSecretName(name) ? VARIABLE.test(raw) || (value.includes('/') && isPath(value)) : isHarmless({ raw, value }));
    // An error must be able to name a mistyped program.
    if (!isKept && (token.role !== 'program' || value.includes('='))) {
      suspects.push(...suspectsIn(name, value));
      if (/^-[A-Za-z]./.test(value)) suspects.push(...suspectsIn(value.charAt(1), value.slice(2)));
    }
    kept += line.slice(done, token.index) + prefix + (isKept ? raw : REDACTED);
    done = token.index + token.raw.length;
    option = isOption ? raw : '';
  }
  return { kept: kept + line.slice(done), suspects };
}

/** A spec of no known kind is most likely a command that lacks its `cmd:`. */
export function siftSpec(spec: string): Sifted<string> {
  const line = lineOf(spec);
  if (line === undefined)
    return /^(model:|module:|[\w./-]+$)/.test(spec) ? { kept: spec, suspects: [] } : siftLine(spec);
  const { kept, suspects } = siftLine(line);
  return { kept: `cmd:${kept}`, suspects };
}

type Settings = Record<string, unknown>;

/** The built-in loop refuses a key in any of these. */
function isHarmlessForModel(name: string, value: unknown): boolean {
  if (name === 'baseUrl') return /^https?:\/\/[\w.:-]+(\/(api|openai|v\d\w{0,5}))*\/?$/.test(String(value));
  // An error must be able to name a variable that is not set.
  if (name === 'apiKeyEnv') return String(value) in process.env || VARIABLE_NAME.test(String(value));
  return typeof value === 'number' || name === 'observe';
}

function suspectsAmong(name: string, value: unknown): Suspect[] {
  if (typeof value !== 'object' || value === null)
    return suspectsIn(name, String(value)).map((each) => ({ ...each, name: 'setting' }));
  return Object.entries(value).flatMap(([key, inner]) => suspectsAmong(Array.isArray(value) ? name : key, inner));
}

/** Keeps the names, and values too short to be a secret: true, false, null and small numbers. */
export function siftSettings(settings: Settings, isModel: boolean): Sifted<Settings> {
  const suspects: Suspect[] = [];
  const entries = Object.entries(settings).map(([name, value]) => {
    const isSmall = /^(true|false|null|-?\d{1,3}(\.\d{1,3})?)$/.test(JSON.stringify(value));
    if (isSmall || (isModel && isHarmlessForModel(name, value))) return [name, value];
    // A trajectory needs its prompt, less any key in it.
    const isPrompt = isModel && name === 'systemPrompt';
    suspects.push(...suspectsAmong(name, value).filter((each) => !isPrompt || !/\s/.test(each.value)));
    return [name, REDACTED];
  });
  return { kept: Object.fromEntries(entries), suspects };
}
