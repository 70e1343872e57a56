import { slug } from '../../values/text.ts';
import { DAY, HOUR, type Instant, later } from '../../values/time.ts';
import type { Builder } from '../seed/builder.ts';
import { addFile } from './file-commands.ts';
import type { Sender } from './incoming-mail.ts';
import { STAFF } from './roles.ts';

/** A message from the store's past. */
export interface PastMessage {
  at: Instant;
  /** A member of staff by id, or someone outside. */
  from: string | Sender;
  body: string;
  /** For an answer to whoever opened the conversation. By default, it is received. */
  status?: 'sent' | 'draft';
  /** Text files by name. */
  attachments?: Record<string, string> | undefined;
}

export interface Conversation {
  subject: string;
  messages: [PastMessage, ...PastMessage[]];
  archived: boolean;
}

export const outsider = (name: string, mailbox: string): Sender => ({
  name,
  email: `${mailbox}@${slug(name)}.example`,
});

const OFFICE_DAY = 9 * HOUR;

/** That moment if the office is open then, and otherwise early in its next day. `opening` is any day's first moment. */
export function inOfficeHours(at: Instant, opening: Instant): Instant {
  const sinceOpening = (((Date.parse(at) - Date.parse(opening)) % DAY) + DAY) % DAY;
  if (sinceOpening < OFFICE_DAY) return at;
  // The night is squeezed into the first hour, so that what was written in it keeps its order.
  return later(at, DAY - sinceOpening + Math.round((sinceOpening - OFFICE_DAY) / 15_000) * 1000);
}

/** Writes the messages of all conversations in the order of their times, so that ids follow age. */
export function writeConversations(builder: Builder, conversations: readonly Conversation[]): void {
  const { now, shop } = builder.state;
  const all = conversations
    .flatMap((conversation) => conversation.messages.map((message) => ({ conversation, message })))
    .sort((a, b) => Date.parse(a.message.at) - Date.parse(b.message.at));
  const opened = new Map<Conversation, { threadId: string; opener: string }>();
  for (const { conversation, message } of all) {
    const { at, from, body, status, attachments = {} } = message;
    builder.setClock(at);
    builder.edit(typeof from === 'string' ? from : STAFF.owner, (tx) => {
      const { name, email } = typeof from === 'string' ? tx.get('staff', from) : from;
      const { subject, archived } = conversation;
      const thread = opened.get(conversation) ?? {
        threadId: tx.insert('threads', { subject: subject.slice(0, 200), archived }).id,
        opener: email.toLowerCase(),
      };
      opened.set(conversation, thread);
      tx.insert('messages', {
        threadId: thread.threadId,
        status: status ?? 'received',
        fromName: name,
        from: email,
        to: status ? thread.opener : `office@${shop.domain}`,
        body,
        attachmentIds: Object.entries(attachments).map(([name, text]) => addFile.run(tx, { name, text }) as string),
      });
    });
  }
  builder.setClock(now);
}
