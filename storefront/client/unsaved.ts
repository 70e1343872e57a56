// Asks before a link or another form leaves the page while a form on it holds changes.
(() => {
  const loaded = new WeakMap<HTMLFormElement, string>();
  let discarding = false;

  const contentOf = (form: HTMLFormElement): string =>
    JSON.stringify([...new FormData(form)], (_, value) => (value instanceof File ? value.name : value));

  /** A form in a dialog is either the one being sent, or was cancelled. */
  const pageForms = (): HTMLFormElement[] => [
    ...document.querySelectorAll<HTMLFormElement>('form[method=post]:not(dialog *)'),
  ];

  /** A refused form comes back with what was typed, which is as unsaved as before. */
  const isUnsaved = (form: HTMLFormElement): boolean =>
    form.matches('[data-refused]') || (form.matches('.dirty') && contentOf(form) !== loaded.get(form));

  function ask(proceed: () => void): void {
    const dialog = Object.assign(document.createElement('dialog'), {
      role: 'alertdialog',
      ariaLabel: 'Discard your changes?',
      innerHTML: `<header><h2>Discard your changes?</h2></header>
        <div class="stack">
          <p>What you entered on this page has not been saved, and will be lost if you go on.</p>
          <footer>
            <button type="button" class="button" data-closes>Keep editing</button>
            <button type="button" class="button danger" data-discards>Discard changes</button>
          </footer>
        </div>`,
    });
    dialog.addEventListener('close', () => dialog.remove());
    dialog.querySelector('[data-discards]')?.addEventListener('click', () => {
      dialog.close();
      discarding = true;
      proceed();
      discarding = false;
    });
    document.body.append(dialog);
    dialog.showModal();
  }

  function guard(event: Event, proceed: () => void): void {
    if (discarding || !pageForms().some((form) => form !== event.target && isUnsaved(form))) return;
    event.preventDefault();
    ask(proceed);
  }

  document.addEventListener('click', (event) => {
    const link = (event.target as Element).closest<HTMLAnchorElement>('a[href]');
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    // These leave the page as it is, except Cancel, which is itself the answer.
    if (link.matches('[href^="#"], [target=_blank], [download], [href$="?download"], .save-bar a')) return;
    guard(event, () => link.click());
  });

  document.addEventListener('submit', (event) =>
    guard(event, () => (event.target as HTMLFormElement).requestSubmit(event.submitter)),
  );

  document.addEventListener('DOMContentLoaded', () => {
    for (const form of pageForms()) loaded.set(form, contentOf(form));
  });
})();
