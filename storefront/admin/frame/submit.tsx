import type { FC } from 'hono/jsx';
import { Refusal } from '../../../server/engine/refusal.ts';
import { send } from '../../../server/engine/send.ts';
import type { CommandRequest } from '../../../server/engine/store.ts';
import { inPlainWords } from '../../../server/store/plain-words.ts';
import type { CommandAction, Page } from '../../web/page.ts';
import type { PostedForm } from '../../web/posted-form.ts';
import { redirect, renderPage } from '../../web/respond.tsx';
import { here, SAVED, type Visit } from '../../web/visit.ts';
import { ConflictPage } from './conflict.tsx';
import { TimeoutPage } from './error-pages.tsx';

const RESENT =
  'This form was already saved once, with other values. Check the record, and save again only to make a further change.';

async function runCommand(
  action: CommandAction,
  form: PostedForm,
  visit: Visit,
  Timeout: FC = TimeoutPage,
): Promise<Response> {
  const { store } = visit;
  const request: CommandRequest = {
    command: action.command.name,
    input: await action.input(form, visit),
    version: form.has('_version') ? Number(form.text('_version')) : undefined,
    idempotencyKey: form.text('_key') || undefined,
  };
  if (Object.keys(form.mistakes).length > 0) form.check(action.command.input, request.input);
  const outcome = await send(store, request);
  const after = { ...visit, state: store.state };
  if (!outcome.ok) {
    const { refusal } = outcome;
    if (refusal.code === 'KEY_REUSED') throw new Refusal(refusal.code, RESENT);
    if (!refusal.details.conflicts) throw refusal;
    return renderPage(after, <ConflictPage request={request} refusal={refusal} />, refusal.status);
  }
  // Drawn from the state before the command, so that nothing on it tells whether the change was made.
  if (outcome.replyLost) return renderPage(visit, <Timeout />, 504);
  const next = action.next?.(typeof outcome.result === 'string' ? outcome.result : '', after) ?? here(visit);
  return redirect(visit.path, `${next}${next.includes('?') ? '&' : '?'}${SAVED}=${outcome.seq}`);
}

/** Handles every form of the admin: on to the next page, or the same page again with what was typed and what is wrong. */
export async function submit(page: Page, form: PostedForm, visit: Visit): Promise<Response> {
  // A button's own action comes after the form's.
  const name = form.all('_action').at(-1) ?? '';
  const action = page.actions && Object.hasOwn(page.actions, name) && page.actions[name];
  if (!action) throw new Refusal('VALIDATION', 'This page has no such form.');
  try {
    return typeof action === 'function'
      ? redirect(visit.path, await action(form, visit))
      : await runCommand(action, form, visit, page.Timeout);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const plain = (text: string): string => inPlainWords(visit.store.state, text);
    const fields = Object.entries(error.details.fields ?? {}).map(([path, problem]) => [path, plain(problem)]);
    const rejection = { action: name, form, message: plain(error.message), fields: Object.fromEntries(fields) };
    const again = { ...visit, state: visit.store.state, rejection };
    const response = renderPage(again, <page.View {...again} loaded={await page.load?.(again)} />, error.status);
    // The page may no longer offer the form, and then it cannot show why it was refused.
    if (!(await response.clone().text()).includes('role="alert"')) throw error;
    return response;
  }
}
