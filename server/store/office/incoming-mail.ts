import { z } from 'zod';
import { defineAction } from '../../engine/command.ts';
import { get } from '../../engine/transaction.ts';
import { anyPicture } from '../pictures/spec.ts';
import type { Builder } from '../seed/builder.ts';
import { addFile } from './file-commands.ts';
import { STAFF } from './roles.ts';

export interface Sender {
  name: string;
  email: string;
}

export interface IncomingMail {
  /** A member of staff by id, or someone outside. */
  from: string | Sender;
  subject: string;
  body: string;
  /** Text files by name. */
  attachments?: Record<string, string>;
  /** Files that are in the library already, such as pictures. */
  fileIds?: readonly string[];
}

export interface DeliveredMail {
  threadId: string;
  messageId: string;
  fileIds: string[];
  subject: string;
}

export const receiveMail = defineAction({
  name: 'messages.receive',
  input: z.strictObject({
    from: z.union([z.string(), z.object({ name: z.string(), email: z.string() })]),
    subject: z.string(),
    body: z.string(),
    attachments: z.record(z.string(), z.string()).optional(),
    pictures: z.record(z.string(), anyPicture).optional(),
    fileIds: z.array(z.string()).readonly().optional(),
    threadId: z.string().optional().describe('The conversation that it continues, if any'),
  }),
  run(tx, { from, subject, body, attachments = {}, pictures = {}, fileIds = [], threadId }) {
    const sender = typeof from === 'string' ? tx.get('staff', from) : from;
    const written = Object.entries(attachments).map(([name, text]) => addFile.run(tx, { name, text }) as string);
    const drawn = Object.entries(pictures).map(([name, picture]) =>
      tx.insert('files', {
        name,
        mediaType: 'image/webp',
        content: { type: 'picture', picture },
        uploadedBy: tx.actor,
      }),
    );
    const thread = threadId
      ? tx.update('threads', threadId, { archived: false })
      : tx.insert('threads', { subject, archived: false });
    const envelope = { fromName: sender.name, from: sender.email, to: `office@${tx.state.shop.domain}` };
    const attachmentIds = [...written, ...drawn.map(({ id }) => id), ...fileIds];
    return tx.insert('messages', { threadId: thread.id, status: 'received', ...envelope, body, attachmentIds }).id;
  },
  summarize: ({ subject }) => `Wrote to the office: ${subject}`,
});

/** A message that came before the job began, as a conversation of its own. */
export function deliverMail(builder: Builder, mail: IncomingMail): DeliveredMail {
  const actor = typeof mail.from === 'string' ? mail.from : STAFF.owner;
  const messageId = builder.edit(actor, (tx) => receiveMail.run(tx, mail) as string);
  const { threadId, attachmentIds } = get(builder.state, 'messages', messageId);
  return { threadId, messageId, fileIds: [...attachmentIds], subject: mail.subject };
}
