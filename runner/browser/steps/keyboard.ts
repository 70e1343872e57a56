import { BadAction } from './dialects/actions.ts';
import { COMMAND } from './key-names.ts';
import { chordsIn, inOrder, isModifier } from './keys.ts';
import { Settler } from './settle.ts';
import type { Tabs } from './tabs.ts';

/** Calm frames to wait for after a key, which may scroll. */
const FRAMES = 2;

const isTypable = (key: string): boolean => /^[\x20-\x7e]+$/.test(key);

/** Runs in the page. */
function selectedText(): string {
  const field = document.activeElement;
  const isField = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;
  const inField = isField ? field.value.slice(field.selectionStart ?? 0, field.selectionEnd ?? 0) : '';
  return inField || String(getSelection());
}

/** Runs in the page. Anywhere else a key does more than write: it picks an option, presses a button or scrolls. */
const isInTextField = (): boolean =>
  !!document.activeElement?.matches(
    ':is(textarea, input:is(:not([type]), [type=text], [type=search], [type=email], [type=url], [type=tel])):read-write',
  );

/** The keys of one episode. It stands in for the shortcuts of a browser's own window, which a driven page never gets. */
export class Keyboard {
  readonly held = new Set<string>();
  /** The browser's own clipboard is shared by every episode in it. */
  clipboard = '';

  constructor(readonly tabs: Tabs) {}

  async press(keys: string, repeat = 1): Promise<void> {
    const chords = chordsIn(keys);
    for (let round = 0; round < repeat; round++)
      for (const chord of chords) await this.tabs.settleAfter(() => this.#strike(chord), FRAMES);
  }

  /** A line break is Enter and a tab is Tab, as on a keyboard. */
  async type(text: string): Promise<void> {
    for (const part of text.replace(/\r\n?/g, '\n').split(/([\n\t])/)) {
      if (part === '\n' || part === '\t') await this.press(part);
      else if (part) await this.tabs.settleAfter(() => this.#write(part));
    }
  }

  async down(keys: string): Promise<void> {
    for (const key of chordsIn(keys).flat()) {
      if (!isModifier(key)) await this.tabs.settleAfter(() => this.#strike([key]), FRAMES);
      else {
        this.held.add(key);
        await this.tabs.front.keyboard.down(key);
      }
    }
  }

  async up(keys: string): Promise<void> {
    for (const key of chordsIn(keys).flat())
      if (this.held.delete(key)) await Promise.all(this.tabs.all.map((page) => page.keyboard.up(key)));
  }

  async holding(keys: string | undefined, act: () => Promise<void>): Promise<void> {
    if (keys === undefined) return act();
    if (!chordsIn(keys).flat().every(isModifier)) throw new BadAction('Only Control, Alt and Shift can be held.');
    await this.down(keys);
    await act().finally(() => this.up(keys));
  }

  /** A text field takes the text in one piece. Key by key it would end the same, after a frame drawn for each. */
  async #write(text: string): Promise<void> {
    const page = this.tabs.front;
    const inField = this.held.size === 0 && (await (await Settler.of(page)).ask(`(${isInTextField})()`))?.value;
    await (inField ? page.keyboard.insertText(text) : page.keyboard.type(text));
  }

  #strike(chord: string[]): Promise<unknown> {
    const shortcut = this.#shortcut(
      inOrder([...this.held, ...chord])
        .join('+')
        .replace(COMMAND, 'Control'),
    );
    const { keyboard } = this.tabs.front;
    if (shortcut) return shortcut;
    if (chord.every(isTypable)) return keyboard.press(chord.filter((key) => !this.held.has(key)).join('+') || 'Shift');
    if (chord.length > 1) throw new BadAction('That chord is not on the keyboard.');
    return keyboard.type(chord.join(''));
  }

  #shortcut(chord: string): Promise<unknown> | undefined {
    const { tabs } = this;
    const page = tabs.front;
    const copy = async (): Promise<string> => {
      const selected = await page.evaluate(selectedText);
      this.clipboard = selected || this.clipboard;
      return selected;
    };
    const digit = /^Control\+Digit([1-9])$/.exec(chord)?.[1];
    if (digit) return tabs.show(tabs.at(digit === '9' ? tabs.all.length - 1 : Number(digit) - 1));
    switch (chord) {
      case 'Control+KeyC':
      case 'Control+Insert':
        return copy();
      case 'Control+KeyX':
        return copy().then((selected) => (selected ? page.keyboard.press('Delete') : undefined));
      case 'Control+KeyV':
      case 'Control+Shift+KeyV':
      case 'Shift+Insert':
        return page.keyboard.insertText(this.clipboard);
      case 'Alt+ArrowLeft':
      case 'Control+[':
        return tabs.travel('back');
      case 'Alt+ArrowRight':
      case 'Control+]':
        return tabs.travel('forward');
      case 'F5':
      case 'Control+KeyR':
      case 'Control+Shift+KeyR':
        return tabs.travel('reload');
      case 'Control+KeyT':
        return tabs.open();
      case 'Control+KeyW':
        return tabs.close();
      case 'Control+Tab':
      case 'Control+PageDown':
        return tabs.turn(1);
      case 'Control+Shift+Tab':
      case 'Control+PageUp':
        return tabs.turn(-1);
      case 'Control+KeyL':
        throw new BadAction('There is no address bar. Use the links on the page.', 'UNSUPPORTED_ACTION');
      case 'Control+KeyF':
        throw new BadAction("There is no find bar. Scroll, or use the page's own search.", 'UNSUPPORTED_ACTION');
      default:
        return undefined;
    }
  }
}
