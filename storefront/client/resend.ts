// Going back loads a form afresh, with a new idempotency key. If it is then sent with the very values that this tab has
// seen saved, it takes their key, and so acts once. A reply that was lost confirms nothing, and leaves no key behind.
(() => {
  const SENDING = 'sending';

  /** Short, since a form may hold a whole file. The store refuses a key whose values differ after all. */
  function fingerprintOf(form: HTMLFormElement, submitter: HTMLElement | null): string {
    const fields = [...new FormData(form, submitter)].filter(([name]) => name !== '_key');
    const text = JSON.stringify(fields, (_, value) => (value instanceof File ? [value.name, value.size] : value));
    let hash = 0;
    for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
    return `${new URL(form.getAttribute('action') ?? '', location.href).pathname} ${text.length} ${hash}`;
  }

  document.addEventListener('submit', (event) => {
    const form = event.target as HTMLFormElement;
    const key = form.querySelector<HTMLInputElement>('[name=_key]');
    if (!key || event.defaultPrevented) return;
    const fingerprint = fingerprintOf(form, event.submitter);
    const [load] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
    if (load?.type === 'back_forward') key.value = sessionStorage.getItem(fingerprint) ?? key.value;
    sessionStorage.setItem(SENDING, JSON.stringify([fingerprint, key.value]));
  });

  document.addEventListener('DOMContentLoaded', () => {
    const sent: [string, string] | null = JSON.parse(sessionStorage.getItem(SENDING) ?? 'null');
    sessionStorage.removeItem(SENDING);
    if (sent && new URLSearchParams(location.search).has('saved')) sessionStorage.setItem(...sent);
  });
})();
