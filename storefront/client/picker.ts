// The record picker: searches in its dialog, and keeps one chip with a hidden input for each chosen record.
(() => {
  interface Found {
    id: string;
    label: string;
    detail: string;
    /** Relative to the look-up's own address. */
    image?: string;
  }

  const searches = new WeakMap<HTMLElement, AbortController>();
  const part = <T extends HTMLElement>(root: ParentNode, selector: string): T => root.querySelector(selector) as T;
  const chipFor = (picker: HTMLElement, id: string): Element | null => picker.querySelector(`.chips [data-id="${id}"]`);
  const changed = (picker: HTMLElement): boolean => picker.dispatchEvent(new Event('input', { bubbles: true }));

  const sourceOf = (picker: HTMLElement): URL => new URL(picker.dataset.source ?? '', location.href);
  const located = (found: Found, url: URL): Found => ({
    ...found,
    image: found.image && new URL(found.image, url).href,
  });

  function make<K extends keyof HTMLElementTagNameMap>(
    tag: K,
    properties: Partial<HTMLElementTagNameMap[K]>,
  ): HTMLElementTagNameMap[K] {
    return Object.assign(document.createElement(tag), properties);
  }

  function addChip(picker: HTMLElement, { id, label, image }: Found): void {
    const chip = part(part<HTMLTemplateElement>(picker, 'template').content, 'li').cloneNode(true) as HTMLElement;
    chip.dataset.id = id;
    part<HTMLInputElement>(chip, 'input').value = id;
    part(chip, 'span').textContent = label;
    if (image) part<HTMLImageElement>(chip, 'img').src = image;
    else part(chip, 'img').remove();
    for (const control of chip.querySelectorAll('[aria-label]')) control.ariaLabel += label;
    part(picker, '.chips').append(chip);
  }

  function choose(picker: HTMLElement, found: Found): void {
    if ('single' in picker.dataset) {
      part(picker, '.chips').replaceChildren();
      part<HTMLDialogElement>(picker, 'dialog').close();
    }
    addChip(picker, found);
  }

  function resultRow(picker: HTMLElement, found: Found): HTMLElement {
    const box = make('input', {
      type: 'checkbox',
      checked: chipFor(picker, found.id) !== null,
      ariaLabel: found.label,
    });
    box.addEventListener('change', () => {
      chipFor(picker, found.id)?.remove();
      if (box.checked) choose(picker, found);
      changed(picker);
    });
    const row = make('label', {});
    const picture = found.image
      ? [make('img', { className: 'thumbnail', src: found.image, alt: '', loading: 'lazy' })]
      : [];
    row.append(
      box,
      ...picture,
      make('span', { textContent: found.label }),
      make('span', { className: 'subdued', textContent: found.detail }),
    );
    return row;
  }

  async function search(picker: HTMLElement): Promise<void> {
    searches.get(picker)?.abort();
    const controller = new AbortController();
    searches.set(picker, controller);
    const [results, status] = [part(picker, '.picker-results'), part(picker, '[data-picker-status]')];
    const url = sourceOf(picker);
    url.searchParams.set('q', part<HTMLInputElement>(picker, 'input[type=search]').value);
    results.ariaBusy = 'true';
    try {
      const { items, total }: { items: Found[]; total: number } = await (
        await fetch(url, { signal: controller.signal })
      ).json();
      results.replaceChildren(...items.map((each) => resultRow(picker, located(each, url))));
      status.textContent =
        total > items.length ? `The first ${items.length} of ${total}. Search to find others.` : `${total} found`;
    } catch {
      if (controller.signal.aborted) return;
      status.textContent = 'The search failed. Type again to retry.';
    }
    results.ariaBusy = 'false';
  }

  /** Adds the file to the library and chooses it. Returns what went wrong, if anything. */
  async function upload(picker: HTMLElement, field: HTMLInputElement, file: File): Promise<string | undefined> {
    if (file.size > Number(field.dataset.most)) return field.dataset.tooLarge;
    const [url, body] = [sourceOf(picker), new FormData()];
    body.set('base64', file);
    try {
      const { item, problem }: { item?: Found; problem?: string } = await (
        await fetch(url, { method: 'POST', body })
      ).json();
      if (!item) return problem;
      choose(picker, located(item, url));
      changed(picker);
      return undefined;
    } catch {
      return 'The upload failed. Choose the file again to retry.';
    }
  }

  document.addEventListener('change', async (event) => {
    const field = event.target as HTMLInputElement;
    if (!field.matches('.picker input[type=file]')) return;
    const picker = field.closest('.picker') as HTMLElement;
    const problems: string[] = [];
    for (const file of [...(field.files ?? [])]) {
      part(picker, '[data-picker-status]').textContent = `Uploading ${file.name}…`;
      const problem = await upload(picker, field, file);
      if (problem) problems.push(`${file.name}: ${problem}`);
    }
    field.value = '';
    part(picker, '[data-upload-problems]').textContent = problems.join('\n');
    part<HTMLInputElement>(picker, 'input[type=search]').value = '';
    await search(picker);
  });

  for (const type of ['opened', 'input']) {
    document.addEventListener(type, (event) => {
      const target = event.target as Element;
      if (target.matches('.picker dialog, .picker input[type=search]'))
        void search(target.closest('.picker') as HTMLElement);
    });
  }

  // Enter in the picker's dialog must not send the form around it.
  document.addEventListener('keydown', (event) => {
    if (event.key === 'Enter' && (event.target as Element).matches('.picker dialog input')) event.preventDefault();
  });

  document.addEventListener('click', (event) => {
    const button = (event.target as Element).closest('.chip button');
    const [chip, picker] = [button?.closest('.chip'), button?.closest<HTMLElement>('.picker')];
    if (!button || !chip || !picker) return;
    if (button.matches('[data-to-front]')) part(picker, '.chips').prepend(chip);
    else chip.remove();
    part(picker, '[data-opens]').focus();
    changed(picker);
  });
})();
