// The admin's small behaviours. Listeners sit on the document, so they work from the first paint.
(() => {
  const all = <T extends Element = HTMLElement>(selector: string, root: ParentNode = document): T[] => [
    ...root.querySelectorAll<T>(selector),
  ];
  const rowBoxes = (): HTMLInputElement[] => all<HTMLInputElement>('table input[name=selected]');

  /** Brings everything that depends on the forms' values up to date. */
  function refresh(): void {
    for (const section of all('[data-when]')) {
      const value = new FormData(section.closest('form') ?? undefined).get(section.dataset.when ?? '');
      section.hidden = !section.dataset.is?.split(' ').includes(String(value));
    }
    for (const counter of all('[data-counts]')) {
      const field = document.getElementById(counter.dataset.counts ?? '') as HTMLInputElement;
      counter.textContent = `${field.value.trim().length} characters`;
    }
    const ticked = rowBoxes().filter((box) => box.checked).length;
    for (const count of all('[data-selection-count]')) count.textContent = `${ticked} selected`;
    for (const box of all<HTMLInputElement>('[data-select-all]')) {
      box.checked = ticked === rowBoxes().length;
      box.indeterminate = ticked > 0 && !box.checked;
    }
  }

  /** Sets those of the named fields that the form has. */
  function fillIn(form: HTMLFormElement, values: Record<string, string>): void {
    for (const [name, value] of Object.entries(values))
      for (const field of all<HTMLInputElement>(`[name=${name}]`, form)) field.value = value;
  }

  document.addEventListener('click', (event) => {
    const target = event.target as Element;
    const opens = target.closest<HTMLElement>('[data-opens]')?.dataset.opens;
    if (opens) {
      const dialog = document.getElementById(opens) as HTMLDialogElement;
      dialog.showModal();
      dialog.dispatchEvent(new Event('opened', { bubbles: true }));
    }
    (target.closest('[data-enlarges]')?.nextElementSibling as HTMLDialogElement | undefined)?.showModal();
    if (target.closest('[data-closes]')) target.closest('dialog')?.close();
    // The whole cell is the tick box's target.
    if (target.matches('.tick')) target.querySelector('input')?.click();
    // So is the whole row for its link, unless the click ended a selection of text.
    if (!target.closest('a') && getSelection()?.isCollapsed)
      target.closest('tr')?.querySelector<HTMLElement>('[data-row-link] a')?.click();
  });

  document.addEventListener('input', (event) => {
    const field = event.target as HTMLInputElement;
    if (field.matches('[data-select-all]')) for (const box of rowBoxes()) box.checked = field.checked;
    if (!field.matches('.picker dialog *')) field.closest('form')?.classList.add('dirty');
    refresh();
  });

  document.addEventListener('change', (event) => {
    const field = event.target as HTMLSelectElement;
    if (field.matches('[data-submit-on-change]')) field.form?.requestSubmit();
    const fills = field.closest<HTMLElement>('[data-fills]')?.dataset.fills;
    if (fills) fillIn(field.form as HTMLFormElement, JSON.parse(fills)[field.value] ?? {});
  });

  document.addEventListener('formdata', (event) => {
    if (!(event.target as Element).matches('[data-takes-selection]')) return;
    for (const box of rowBoxes()) if (box.checked) (event as FormDataEvent).formData.append('selected', box.value);
  });

  document.addEventListener('DOMContentLoaded', () => {
    refresh();
    document.querySelector<HTMLDialogElement>('dialog[data-open]')?.showModal();
    document.querySelector<HTMLElement>('[aria-invalid=true]')?.focus();
  });
  window.addEventListener('pageshow', refresh);
})();
