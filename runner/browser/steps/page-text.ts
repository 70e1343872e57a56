// biome-ignore-all lint/performance/useDomNodeTextContent: only what is rendered counts as seen
import type { Page } from 'playwright';

/** The visible text, with what each field holds in square brackets where the field stands. */
export const textOf = (page: Page): Promise<string> =>
  page.evaluate(() => {
    const { body } = document;
    type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;
    const heldBy = (field: Field): string => {
      if (field instanceof HTMLSelectElement) return [...field.selectedOptions].map(({ label }) => label).join(', ');
      if (field.matches('[type=checkbox], [type=radio]')) return field.matches(':checked') ? 'x' : ' ';
      return field.value;
    };
    // `innerText` leaves values out, so each stands beside its field until it has been read. Nothing is drawn meanwhile.
    const shown = [...body.querySelectorAll<Field>('input, textarea, select')].filter((each) => each.checkVisibility());
    const values = shown.map((field) => {
      const value = Object.assign(document.createElement('span'), { textContent: `[${heldBy(field)}]` });
      value.style.whiteSpace = 'pre';
      field.after(value);
      return value;
    });
    const text = body.innerText;
    for (const value of values) value.remove();
    return text;
  });
