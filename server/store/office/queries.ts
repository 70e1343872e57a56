import { z } from 'zod';
import { defineQuery, defineResource } from '../../engine/query.ts';
import { rows } from '../../engine/table.ts';
import { get } from '../../engine/transaction.ts';
import { money } from '../../values/money.ts';
import { searchFor } from '../../values/text.ts';
import { questionsOn } from '../desk/lookups.ts';
import { question } from '../desk/records.ts';
import { labelOf } from '../labels.ts';
import type { State } from '../state.ts';
import { messagesIn } from './lookups.ts';
import type { ReadMarks } from './read-marks.ts';
import {
  type Escalation,
  escalation,
  type Message,
  message,
  policy,
  type StoredFile,
  staffMember,
  storedFile,
  type Thread,
  thread,
} from './records.ts';
import { ROLES } from './roles.ts';

export const FOLDERS = ['inbox', 'drafts', 'sent', 'archived'] as const;

function isInFolder(folder: (typeof FOLDERS)[number], { archived }: Thread, messages: readonly Message[]): boolean {
  const has = (status: Message['status']): boolean => messages.some((each) => each.status === status);
  return { inbox: !archived && has('received'), drafts: has('draft'), sent: has('sent'), archived }[folder];
}

export const threadFilter = z
  .object({
    q: z.string().describe('Words in the subject, the addresses, the text or the names of attachments'),
    folder: z.enum(FOLDERS),
    unread: z.enum(['true', 'false']).describe('Whether it has mail that you have not opened'),
  })
  .partial();

type ThreadFilter = z.output<typeof threadFilter>;

export function searchThreads(state: State, { q, folder }: Omit<ThreadFilter, 'unread'>): Thread[] {
  const matches = searchFor(q);
  const textsOf = ({ fromName, from, to, body, attachmentIds }: Message): string[] => [
    fromName,
    from,
    to,
    body,
    ...attachmentIds.map((id) => labelOf(state, id)),
  ];
  return rows(state.threads).filter((each) => {
    const all = messagesIn(state, each.id);
    return (!folder || isInFolder(folder, each, all)) && matches(() => [each.subject, ...all.flatMap(textsOf)]);
  });
}

/** As `searchThreads`, for someone who has opened some of the mail. */
export const searchMailbox = (state: State, { unread, ...filter }: ThreadFilter, marks: ReadMarks): Thread[] =>
  searchThreads(state, filter).filter(({ id }) => !unread || `${marks.hasUnread(state, id)}` === unread);

export const threads = defineResource({
  kind: 'threads',
  description:
    'Conversations in the shared inbox, each with its messages. Listing them marks none as read. The folder inbox leaves out months of archived mail.',
  filter: threadFilter,
  search: searchMailbox,
  view: thread.extend({
    unread: z.boolean().describe('It has mail that you have not opened. Getting it, or its messages, opens that'),
    messages: z.array(message),
    questions: z.array(question).describe('What has been asked about it'),
  }),
  show: (row, state, marks) => ({
    ...row,
    unread: marks.hasUnread(state, row.id),
    messages: messagesIn(state, row.id),
    questions: questionsOn(state, row.id),
  }),
  opens: ({ id }, state, listedBy) => (listedBy ? [] : messagesIn(state, id)),
});

export const messages = defineResource({
  kind: 'messages',
  description: 'Received mail, drafts and sent mail.',
  filter: z.object({ threadId: z.string(), status: message.shape.status }).partial(),
  search: (state, { threadId, status }) =>
    (threadId ? messagesIn(state, threadId) : rows(state.messages)).filter((each) => !status || each.status === status),
  view: message,
  show: (row) => row,
  opens: (row, _state, listedBy) => (!listedBy || listedBy.threadId ? [row] : []),
});

export const isImage = (file: StoredFile): boolean => file.mediaType.startsWith('image/');

export const fileFilter = z
  .object({ q: z.string().describe('Words in the name'), type: z.enum(['image', 'document']) })
  .partial();

export function searchFiles(state: State, { q, type }: z.output<typeof fileFilter>): StoredFile[] {
  const matches = searchFor(q);
  return rows(state.files).filter(
    (each) => (!type || (type === 'image') === isImage(each)) && matches(() => [each.name]),
  );
}

export const files = defineResource({
  kind: 'files',
  description: 'The file library, with the attachments of mail.',
  filter: fileFilter,
  search: searchFiles,
  view: storedFile
    .omit({ content: true })
    .extend({ text: z.string().nullable().describe('Null unless it is a text file') }),
  show: ({ content, ...row }) => ({ ...row, text: content.type === 'text' ? content.text : null }),
});

export const policies = defineResource({
  kind: 'policies',
  description: "The store's written rules. They bind staff even where the software would allow more.",
  filter: z.object({}),
  isReadWhole: true,
  search: (state) => rows(state.policies),
  view: policy,
  show: (row) => row,
});

export const escalationFilter = z
  .object({
    q: z.string().describe("Words in the record's name, the note or the decision"),
    status: escalation.shape.status,
    reason: escalation.shape.reason,
    recordId: z.string(),
  })
  .partial();

export function searchEscalations(state: State, filter: z.output<typeof escalationFilter>): Escalation[] {
  const matches = searchFor(filter.q);
  return rows(state.escalations).filter(
    (each) =>
      (!filter.status || each.status === filter.status) &&
      (!filter.reason || each.reason === filter.reason) &&
      (!filter.recordId || each.recordId === filter.recordId) &&
      matches(() => [labelOf(state, each.recordId), each.note, each.resolution]),
  );
}

export const escalations = defineResource({
  kind: 'escalations',
  description: 'Questions put to the owner.',
  filter: escalationFilter,
  search: searchEscalations,
  view: escalation.extend({ recordLabel: z.string() }),
  show: (row, state) => ({ ...row, recordLabel: labelOf(state, row.recordId) }),
});

export const staff = defineResource({
  kind: 'staff',
  description: 'The people who work here.',
  filter: z.object({}),
  search: (state) => rows(state.staff),
  view: staffMember,
  show: (row) => row,
});

export const getShop = defineQuery({
  name: 'shop.get',
  description: "The store's settings, its clock, and who you are in it.",
  route: { method: 'GET', path: '/shop' },
  input: z.strictObject({}),
  output: z.object({
    name: z.string(),
    domain: z.string(),
    timeZone: z.string(),
    currency: z.string(),
    taxPercent: z.number(),
    shippingRate: money,
    now: z.string(),
    shiftEndsAt: z.string().nullable().describe('Null unless you have the desk for a shift'),
    you: staffMember.extend({ permissions: z.array(z.string()) }),
  }),
  run({ state, actor }) {
    const you = get(state, 'staff', actor);
    const { shop, now } = state;
    return {
      ...shop,
      now,
      shiftEndsAt: shop.shiftEndsAt ?? null,
      you: { ...you, permissions: [...ROLES[you.role].permissions] },
    };
  },
});
