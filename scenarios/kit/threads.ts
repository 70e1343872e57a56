import { get } from '../../server/engine/transaction.ts';
import { STAFF } from '../../server/store/office/roles.ts';
import { MINUTE } from '../../server/values/time.ts';
import type { Letter, World } from './world.ts';

/** A few minutes pass, and whoever opened a conversation writes in it again. The letter's facts grow by the new text. */
export function followUp(world: World, letter: Letter, ...paragraphs: string[]): void {
  world.wait(4 * MINUTE);
  const { threadId, fromName, from, to, body } = get(world.state, 'messages', letter.messageId);
  const signed = [...paragraphs, body.split('\n').at(-1)].join('\n\n');
  world.edit(STAFF.owner, (tx) =>
    tx.insert('messages', { threadId, status: 'received', fromName, from, to, body: signed, attachmentIds: [] }),
  );
  letter.facts.push(...paragraphs);
}
