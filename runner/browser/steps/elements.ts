import type { Locator, Page } from 'playwright';
import { listOf } from '../../../server/values/text.ts';
import { patiently, type Wait } from '../patience.ts';
import { BadAction } from './dialects/actions.ts';

/** Gives an element 5 seconds of its page's own time to become usable. */
export const onceUsable = <T>(element: Locator, call: (wait: Wait) => Promise<T>): Promise<T> =>
  patiently(element.page(), call, 5000);

/** Runs in the page. */
export function pathTo(element: Element): string {
  let path = '';
  for (let node = element; node.parentElement; node = node.parentElement)
    path = `>:nth-child(${[...node.parentElement.children].indexOf(node) + 1})${path}`;
  return `:root${path}`;
}

/** A ref's element, with a selector that finds it in a copy of the page, where the ref means nothing. */
export async function findByRef(page: Page, ref: string): Promise<{ element: Locator; selector: string }> {
  const element = page.getByRef(ref);
  if (!(await element.count().catch(() => 0)))
    throw new BadAction(
      `Nothing on this page has the ref ${ref}. Take refs from the latest snapshot.`,
      'INVALID_TARGET',
    );
  return { element, selector: await onceUsable(element, (wait) => element.evaluate(pathTo, undefined, wait)) };
}

/** Runs in the page. */
const optionsOf = (element: Element): { label: string; value: string }[] | null =>
  element instanceof HTMLSelectElement ? [...element.options].map(({ label, value }) => ({ label, value })) : null;

export async function chooseOption(list: Locator, wanted: string): Promise<void> {
  const options = await onceUsable(list, (wait) => list.evaluate(optionsOf, undefined, wait));
  if (!options) throw new BadAction('That element is not a drop-down list.', 'INVALID_TARGET');
  const chosen = options.find(({ label }) => label === wanted) ?? options.find(({ value }) => value === wanted);
  if (!chosen) {
    const labels = options.slice(0, 30).map(({ label }) => `"${label}"`);
    throw new BadAction(`That list has no option "${wanted}". It has ${listOf(labels)}.`, 'INVALID_TARGET');
  }
  await onceUsable(list, (wait) => list.selectOption({ index: options.indexOf(chosen) }, wait));
}

/** Gives any kind of field a value: text, an option, or "true" or "false" for a tick box. */
export async function setValue(field: Locator, text: string): Promise<void> {
  const type = await onceUsable(field, (wait) =>
    field.evaluate((element: HTMLInputElement) => element.type, undefined, wait),
  );
  if (type === 'select-one') return chooseOption(field, text);
  if (type !== 'checkbox' && type !== 'radio') return onceUsable(field, (wait) => field.fill(text, wait));
  if (text !== 'true' && text !== 'false') throw new BadAction('A tick box takes "true" or "false".');
  return onceUsable(field, (wait) => field.setChecked(text === 'true', wait));
}
