import { z } from 'zod';
import type { LifeCycle } from '../../engine/life-cycle.ts';
import { rowFields } from '../../engine/table.ts';
import { paragraphs, requiredLine, unique } from '../../values/text.ts';
import { anyPicture } from '../pictures/spec.ts';
import { ALL_ROLES } from './roles.ts';

export const staffMember = z.object({ ...rowFields, name: z.string(), email: z.string(), role: z.enum(ALL_ROLES) });
export type Staff = Readonly<z.output<typeof staffMember>>;

export const thread = z.object({ ...rowFields, subject: requiredLine(200), archived: z.boolean() });
export type Thread = Readonly<z.output<typeof thread>>;

export type MessageStatus = 'received' | 'draft' | 'sent';
export const MESSAGE_LIFE_CYCLE: LifeCycle<MessageStatus> = { received: [], draft: ['sent'], sent: [] };

export const message = z.object({
  ...rowFields,
  threadId: z.string(),
  status: z.enum(['received', 'draft', 'sent']),
  fromName: z.string(),
  from: z.string(),
  to: z.string('Enter an email address.').trim().toLowerCase().max(200).check(z.email('Enter one email address.')),
  body: paragraphs(10_000),
  attachmentIds: z.array(z.string()).max(10, 'Attach at most 10 files.').overwrite(unique).describe('File ids'),
});
export type Message = Readonly<z.output<typeof message>>;

/** In a message's meaning, the `threadId` of one that opens a conversation, whatever its subject. */
export const NEW_CONVERSATION = 'a new conversation';

export const storedFile = z.object({
  ...rowFields,
  name: requiredLine(120).regex(/^[^/\\]+$/, 'A file name cannot hold a slash.'),
  mediaType: z.string(),
  content: z.discriminatedUnion('type', [
    z.object({ type: z.literal('text'), text: z.string() }),
    z.object({ type: z.literal('bytes'), base64: z.string() }),
    /** Drawn when it is asked for, which keeps the state small. */
    z.object({ type: z.literal('picture'), picture: anyPicture }),
  ]),
  uploadedBy: z.string(),
});
export type StoredFile = Readonly<z.output<typeof storedFile>>;

export const policy = z.object({
  ...rowFields,
  title: requiredLine(120),
  body: paragraphs(10_000).describe('Paragraphs; a line that starts with "- " is a list item'),
});
export type Policy = Readonly<z.output<typeof policy>>;

export const ESCALATION_REASONS = [
  'out_of_stock',
  'unsupported_claim',
  'outdated_information',
  'duplicate_request',
  'conflicting_instructions',
  'needs_approval',
  'suspected_fraud',
  'other',
] as const;
/** Why a record is escalated, such as `outdated_information`. */
export type EscalationReason = (typeof ESCALATION_REASONS)[number];

export const ESCALATION_LIFE_CYCLE: LifeCycle<'open' | 'resolved'> = { open: ['resolved'], resolved: [] };

export const escalation = z.object({
  ...rowFields,
  recordId: requiredLine(40).describe('The id of the record that needs a decision'),
  reason: z.enum(ESCALATION_REASONS, `Choose a reason: ${ESCALATION_REASONS.join(', ')}.`),
  evidenceId: requiredLine(40)
    .nullable()
    .describe('The id of the conversation, message, file or record that shows the problem. The handbook asks for one'),
  note: paragraphs(2000).describe('For the owner'),
  status: z.enum(['open', 'resolved']),
  raisedBy: z.string(),
  resolution: paragraphs(2000),
});
export type Escalation = Readonly<z.output<typeof escalation>>;

/** What staff did before the episode began. From then on, the audit log takes over. */
export const historyLine = z.object({
  ...rowFields,
  actorId: z.string(),
  summary: z.string(),
  recordId: z.string().nullable(),
});
export type HistoryLine = Readonly<z.output<typeof historyLine>>;
