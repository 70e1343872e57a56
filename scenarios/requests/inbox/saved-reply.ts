import { commands, type Order, type RequestDefinition, rows, type State, step, type Wording } from '../../kit/index.ts';
import { type Blank, bodyOf, fillIn, NEW_CONVERSATION, replyRules, type SavedReply } from '../../kit/mail.ts';
import type { Sale } from '../../kit/sales-requests.ts';

export interface Enquiry extends Omit<Sale, 'paymentId'> {
  line: Order['lines'][number];
  saved: SavedReply;
  /** The reply's own blanks: as the reference fills them in, and as they are graded. */
  values: Record<string, string>;
  blanks: Record<string, Blank>;
}

const valuesOf = ({ customer, order, values }: Enquiry, { shop }: State): Record<string, string> => ({
  "customer's name": customer.name,
  'your name': shop.name,
  'order number': `${order.number}`,
  ...values,
});

/**
 * The parts of a request to send a saved reply. Each wording's subject must hold the order's number, as a conversation
 * that comes in during the shift is known by its subject. `plant` must mark the customer's email address.
 */
export const savedReply = <Facts extends Enquiry>(
  wordings: (facts: Facts) => Wording[],
): Pick<RequestDefinition<Facts>, 'from' | 'effect' | 'wordings' | 'steps' | 'allow' | 'solve'> => ({
  from: ({ customer }) => customer,
  effect: 'adds',
  wordings,
  steps: (facts, state, threadId) => [
    step(commands.sendMessage, { threadId, body: fillIn(bodyOf(facts.saved), valuesOf(facts, state)) }),
  ],
  allow(facts, state, threadId) {
    const { saved, order, line, blanks } = facts;
    const subjects = wordings(facts).map(([subject]) => subject);
    const threadIds = rows(state.threads).flatMap(({ id, subject }) => (subjects.includes(subject) ? id : []));
    const followUp = threadIds.length > 1 ? 'repeat' : undefined;
    const rules = replyRules(state, saved, { order, item: line, threadIds, followUp, blanks });
    return {
      free: [{ newIn: 'messages', field: 'threadId', oneOf: [threadId, ...threadIds, NEW_CONVERSATION] }],
      texts: [{ newIn: 'messages', field: 'body', rules }],
    };
  },
  async solve(admin, facts, state) {
    await admin.select('Saved reply', facts.saved.title);
    await admin.fill({ Message: fillIn(await admin.value('Message'), valuesOf(facts, state)) });
    await admin.save('Send');
  },
});
