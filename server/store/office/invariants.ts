import { find } from '../../engine/table.ts';
import type { Invariants } from '../area.ts';
import { messagesIn } from './lookups.ts';

export const officeInvariants: Invariants = {
  threads: (thread, state) => ({ 'it has a message': messagesIn(state, thread.id).length > 0 }),
  messages: (message, state) => ({
    'its conversation exists': !!find(state.threads, message.threadId),
    'its attachments exist': message.attachmentIds.every((id) => find(state.files, id)),
  }),
};
