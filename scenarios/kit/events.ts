// Mail that arrives while a job is under way, for a scenario's `events`.

import type { EventStep, StoreEvent } from '../../server/engine/events.ts';
import { ANSWER_TIME } from '../../server/store/desk/figures.ts';
import { type IncomingMail, receiveMail } from '../../server/store/office/incoming-mail.ts';
import type { Instant } from '../../server/values/time.ts';

/** As `World.mail` takes it, but unsigned. With a `threadId` it continues that conversation. */
export type LaterMail = IncomingMail & { threadId?: string };

const arrival = (mail: LaterMail): EventStep[] => [
  {
    command: receiveMail.name,
    input: { ...mail },
    actor: { type: 'outside', id: typeof mail.from === 'string' ? mail.from : mail.from.name },
  },
];

/** An event: the mail arrives at this moment by the store's clock, which moves as the agent writes or waits. */
export const mailAt = (at: Instant, mail: LaterMail): StoreEvent => ({
  on: { type: 'clock', at },
  steps: arrival(mail),
});

/** An event: the mail arrives right after the agent's first write to `target`, a record's id or the kind of a new record. */
export const mailAfter = (target: string, mail: LaterMail): StoreEvent => ({
  on: { type: 'after', target },
  steps: arrival(mail),
});

/** An event: the mail answers the first question or escalation about any of these records or conversations. */
export const answerTo = (about: string | readonly string[], mail: LaterMail): StoreEvent => ({
  on: { type: 'question', about: [about].flat() },
  delay: ANSWER_TIME,
  steps: arrival(mail),
});
