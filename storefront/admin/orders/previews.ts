// A page's address holds what was typed before a preview, so a preview changes nothing in the store.

import { PostedForm } from '../../web/posted-form.ts';

export function queryOf(form: PostedForm): URLSearchParams {
  const typed = [...form.data].filter(([name, value]) => !name.startsWith('_') && value !== '');
  return new URLSearchParams(typed.map(([name, value]) => [name, String(value)]));
}

export function formIn(query: URLSearchParams): PostedForm {
  const data = new FormData();
  for (const [name, value] of query) data.append(name, value);
  return new PostedForm(data);
}
