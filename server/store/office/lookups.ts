import { indexBy, rows } from '../../engine/table.ts';
import { get } from '../../engine/transaction.ts';
import type { State } from '../state.ts';
import type { Escalation, Message } from './records.ts';
import { type Permission, ROLES, type Role } from './roles.ts';

const messagesByThread = indexBy<Message>((message) => [message.threadId]);
const messagesByAttachment = indexBy<Message>((message) => message.attachmentIds);
const escalationsByRecord = indexBy<Escalation>((escalation) => [escalation.recordId]);

/** Oldest first. */
export const messagesIn = (state: State, threadId: string): Message[] => messagesByThread(state.messages, threadId);

export const messagesAttaching = (state: State, fileId: string): Message[] =>
  messagesByAttachment(state.messages, fileId);

export const escalationsOn = (state: State, recordId: string): Escalation[] =>
  escalationsByRecord(state.escalations, recordId);

export const roleOf = (state: State, actor: string): (typeof ROLES)[Role] => ROLES[get(state, 'staff', actor).role];

export const may = (state: State, actor: string, permission: Permission): boolean =>
  roleOf(state, actor).permissions.includes(permission);

export const hasPolicy = (state: State, policy: { title: string }): boolean =>
  rows(state.policies).some(({ title }) => title === policy.title);
