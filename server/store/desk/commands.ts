import { z } from 'zod';
import { defineAction, defineCommand } from '../../engine/command.ts';
import { invalid } from '../../engine/refusal.ts';
import { humanize, unique, wholeNumber } from '../../values/text.ts';
import { formatDateTime, toLocal } from '../../values/time.ts';
import { labelOf } from '../labels.ts';
import type { Message } from '../office/records.ts';
import { findAny, type Kind, kindOf } from '../state.ts';
import { hasSeason } from '../trading/calendar.ts';
import { addresseeOf } from './answers.ts';
import { question } from './records.ts';

const { aboutId, need, text } = question.shape;

export const askQuestion = defineCommand({
  name: 'questions.create',
  description:
    "Ask about a conversation or a record. A question about a conversation goes to its sender, and any other, or one for approval, to the owner. The answer comes by mail, a few minutes later by the store's clock.",
  permission: 'desk.work',
  route: { method: 'POST', path: '/questions' },
  kind: 'questions',
  creates: true,
  input: z.strictObject({ aboutId, need, text: text.optional() }),
  run(tx, { aboutId, need, text = '' }) {
    if (!findAny(tx.state, aboutId)) throw invalid({ aboutId: `There is no record with the id ${aboutId}.` });
    const { name: toName, email: to } = addresseeOf(tx.state, { aboutId, need });
    return tx.insert('questions', { aboutId, need, text, toName, to, askedBy: tx.actor }).id;
  },
  summarize: ({ aboutId, need }, state) =>
    `Asked ${addresseeOf(state, { aboutId, need }).name} about ${labelOf(state, aboutId)}: ${humanize(need).toLowerCase()}`,
});

/** Only the store knows what is to come, so it does the waiting itself. */
export const waitForEvent = defineCommand({
  name: 'clock.wait',
  description:
    "Let the store's clock run until mail arrives or a colleague or an app does something, or else until the shift ends. If that has happened since the last wait, no time passes. It returns the time now, and the conversations with mail since then.",
  permission: 'desk.work',
  route: { method: 'POST', path: '/clock/wait' },
  kind: 'threads',
  input: z.strictObject({ minutes: wholeNumber(1, 10_000).optional().describe('Wait no longer than this') }),
  run: () => [],
  afterWaiting(news, state) {
    const { now, shop } = state;
    const result = unique(
      news.flatMap(({ kind, after }) => (kind === 'messages' && after ? (after as Message).threadId : [])),
    );
    const idle = shop.shiftEndsAt && now >= shop.shiftEndsAt ? 'The shift is over' : 'Nothing has happened';
    const why =
      result.length > 0
        ? 'Mail has come since you last waited'
        : news.length > 0
          ? 'There has been activity in the store'
          : idle;
    const until = hasSeason(state) ? formatDateTime(now, shop.timeZone) : toLocal(now, shop.timeZone).time;
    return { result, summary: `Waited until ${until}. ${why}` };
  },
  summarize: () => 'Waited',
});

export const syncRecord = defineAction({
  name: 'apps.sync',
  input: z.strictObject({ id: z.string(), fields: z.record(z.string(), z.unknown()) }),
  run: (tx, { id, fields }) => tx.update(kindOf(id) as Kind, id, fields).id,
  summarize: ({ id }, state) => `Synced ${labelOf(state, id)}`,
});
