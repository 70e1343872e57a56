import { find } from '../../engine/table.ts';
import { humanize } from '../../values/text.ts';
import { defineArea } from '../area.ts';
import { labelOf } from '../labels.ts';
import { listActivity } from './activity.ts';
import * as escalationCommands from './escalation-commands.ts';
import * as fileCommands from './file-commands.ts';
import { receiveMail } from './incoming-mail.ts';
import { officeInvariants } from './invariants.ts';
import { messagesAttaching } from './lookups.ts';
import * as mailCommands from './mail-commands.ts';
import { OFFICE_POLICIES } from './policies.ts';
import * as policyCommands from './policy-commands.ts';
import { escalations, files, getShop, messages, policies, staff, threads } from './queries.ts';
import {
  type Escalation,
  type HistoryLine,
  type Message,
  NEW_CONVERSATION,
  type Policy,
  type Staff,
  type StoredFile,
  type Thread,
} from './records.ts';
import { ROLE_NAMES } from './roles.ts';
import { listSavedReplies } from './saved-replies.ts';
import { seedOffice } from './seed.ts';

declare module '../state.ts' {
  interface Records {
    staff: Staff;
    threads: Thread;
    messages: Message;
    files: StoredFile;
    policies: Policy;
    escalations: Escalation;
    history: HistoryLine;
  }
  interface Permissions {
    office: 'inbox.write' | 'files.write' | 'escalations.raise' | 'escalations.resolve' | 'policies.write';
  }
}

export const officeArea = defineArea({
  kinds: {
    staff: { prefix: 'staff', noun: 'member of staff', label: (member) => member.name },
    threads: { prefix: 'thr', noun: 'conversation', label: (thread) => thread.subject, isHarmless: true },
    messages: {
      prefix: 'msg',
      noun: 'message',
      label: (message, state) => `${labelOf(state, message.threadId)} (to ${message.to})`,
      belongsTo: 'threadId',
      shownOn: (message) => [message.threadId],
      meaning: (message, { start }) =>
        find(start.threads, message.threadId) ? message : { ...message, threadId: NEW_CONVERSATION },
      unordered: ['attachmentIds'],
      isHarmless: true,
      hasLeft: ({ status }) => status === 'sent',
    },
    files: {
      prefix: 'file',
      noun: 'file',
      label: (file) => file.name,
      shownOn: ({ id }, state) => messagesAttaching(state, id).map((message) => message.id),
      isHarmless: true,
      editsAreWork: true,
    },
    policies: { prefix: 'pol', noun: 'policy', label: (policy) => policy.title },
    escalations: {
      prefix: 'esc',
      noun: 'escalation',
      label: (escalation, state) => `${humanize(escalation.reason)}: ${labelOf(state, escalation.recordId)}`,
      defaults: { evidenceId: null },
      staffText: 'note',
      about: 'recordId',
      toldOn: 'recordId',
      isHarmless: true,
    },
    history: {
      prefix: 'his',
      noun: 'history line',
      label: (line) => line.summary,
      shownOn: (line) => [line.recordId],
      isLog: true,
    },
  },
  permissions: {
    'inbox.write': { allows: 'Write and send mail', roles: ROLE_NAMES },
    'files.write': { allows: 'Add and delete files', roles: ROLE_NAMES },
    'escalations.raise': { allows: 'Raise and withdraw escalations', roles: ROLE_NAMES },
    'escalations.resolve': { allows: 'Resolve escalations', roles: [] },
    'policies.write': { allows: 'Edit policies', roles: [] },
  },
  commands: { mailCommands, fileCommands, escalationCommands, policyCommands },
  actions: { receiveMail },
  resources: { threads, messages, files, policies, escalations, staff },
  queries: { getShop, listSavedReplies, listActivity },
  invariants: officeInvariants,
  seeds: { seedOffice },
  policies: OFFICE_POLICIES,
  fieldNames: { base64: 'File' },
});
