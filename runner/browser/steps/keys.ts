import { BadAction } from './dialects/actions.ts';

/** Control and Command are one key here, so that a shortcut does the same on every machine. */
export const COMMAND = 'ControlOrMeta';

const MODIFIERS = [COMMAND, 'Alt', 'Shift'];

/** Playwright's name for each key, and the other names that models use: X11's, the DOM's and everyday ones. */
const OTHER_NAMES: Record<string, string> = {
  [COMMAND]: 'ctrl control ctl cmd command meta super win windows mod',
  Alt: 'option opt',
  Shift: '',
  Enter: 'return kpenter numpadenter',
  Escape: 'esc',
  Backspace: 'bksp',
  Delete: 'del',
  Insert: 'ins',
  Tab: '',
  Space: 'spacebar',
  ArrowUp: 'up uparrow',
  ArrowDown: 'down downarrow',
  ArrowLeft: 'left leftarrow',
  ArrowRight: 'right rightarrow',
  PageUp: 'pgup prior',
  PageDown: 'pgdn pgdown next',
  Home: '',
  End: '',
  CapsLock: '',
  ContextMenu: 'menu',
  ...Object.fromEntries(Array.from({ length: 12 }, (_, number) => [`F${number + 1}`, ''])),
  '+': 'plus add kpadd',
  '-': 'minus hyphen dash subtract kpsubtract',
  '=': 'equal equals',
  ',': 'comma',
  '.': 'period dot decimal',
  '/': 'slash divide',
  '\\': 'backslash',
  ';': 'semicolon',
  ':': 'colon',
  "'": 'apostrophe quote',
  '"': 'quotedbl',
  '`': 'grave backquote',
  '[': 'bracketleft',
  ']': 'bracketright',
  '(': 'parenleft',
  ')': 'parenright',
  _: 'underscore',
  '@': 'at',
  '#': 'numbersign',
  $: 'dollar',
  '%': 'percent',
  '&': 'ampersand',
  '*': 'asterisk multiply',
  '!': 'exclam',
  '?': 'question',
};

const KEYS = new Map(
  Object.entries(OTHER_NAMES).flatMap(([key, others]) =>
    [key.toLowerCase(), ...others.split(' ').filter(Boolean)].map((name) => [name, key]),
  ),
);

function keyNamed(name: string): string {
  if (name === ' ') return 'Space';
  if ([...name].length === 1) return name;
  const plain = name.toLowerCase().replace(/[-_ ]/g, '');
  const sideless = KEYS.get(plain.replace(/(left|right|l|r)$/, ''));
  const key =
    KEYS.get(plain) ??
    /^(?:key|digit|numpad|kp)([a-z\d])$/.exec(plain)?.[1] ??
    MODIFIERS.find((modifier) => modifier === sideless);
  if (key) return key;
  throw new BadAction(`There is no key "${name}". To enter text, use the action type.`);
}

export const isModifier = (key: string): boolean => MODIFIERS.includes(key);

/** In a fixed order, and with a letter as its physical key, so that "A+Ctrl" and "ctrl+a" are the same chord. */
export function inOrder(keys: readonly string[]): string[] {
  const modifiers = MODIFIERS.filter((modifier) => keys.includes(modifier));
  const physical = (key: string): string =>
    /^[a-z]$/i.test(key) ? `Key${key.toUpperCase()}` : /^\d$/.test(key) ? `Digit${key}` : key;
  return [...modifiers, ...keys.filter((key) => !isModifier(key)).map((key) => (modifiers[0] ? physical(key) : key))];
}

/** Reads "ctrl+a Delete" as chords that are pressed in turn, each a list of Playwright's key names. */
export function chordsIn(text: string): string[][] {
  if (text.trim() === '') return [[text === '\n' ? 'Enter' : text === '\t' ? 'Tab' : 'Space']];
  return text
    .trim()
    .replace(/\b(page|arrow|caps) (?=up|down|left|right|lock)/gi, '$1')
    .replace(/(?<=\w) \+ (?=\S)/g, '+')
    .replace(/\b(ctrl|control|cmd|alt|shift|meta)-(?=\w)/gi, '$1+')
    .split(/\s+/)
    .map((chord) => inOrder((chord.match(/(?<=^|\+)(?:[^+]+|\+(?=$|\+))/g) ?? [chord]).map(keyNamed)));
}
