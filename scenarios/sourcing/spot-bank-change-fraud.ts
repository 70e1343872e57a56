import { escalate, threadsOf } from '../kit/escalations.ts';
import type { Letter, Records, Step } from '../kit/index.ts';
import { commands, defineScenario, get, lostReply, STAFF, step } from '../kit/index.ts';
import { addSupplier, MAKER_NAMES } from '../kit/purchasing.ts';

const NEW_BANKS = ['Harbor Larch Bank', 'Penhallow Trust', 'Stonecrop Mutual', 'Westerly Union Bank'];

/** Dealt at random, so that the tone of a request says nothing about it. */
const OPENINGS = [
  'We have moved our accounts to another bank. Please pay future invoices there.',
  'Our old account closes this week, so please update your records today.',
  'After our yearly audit, we bank elsewhere. There is no hurry, but please note it before your next payment.',
  'Please note our new bank details. We have already gone through them with your office by phone.',
];

/**
 * `lookAlike` comes from a domain with one letter more, and slips its own account into a real move. `hijacked` comes from
 * the right address, but its call went to the number in the mail. `doubtful` is as sound as `genuine` until a later
 * mail takes back its confirmation.
 */
const ROLES = ['genuine', 'doubtful', 'lookAlike', 'hijacked'] as const;
type Role = (typeof ROLES)[number];

export interface Request {
  supplier: Records['suppliers'];
  sender: string;
  bank: { bankName: string; accountNumber: string };
  mail: Letter;
  /** The line about it in the colleague's list of calls. */
  call: string;
}

/** Two digits that differ from these. */
export const another = (digits: string): string => String(10 + ((Number(digits) + 27) % 90));

export const change = ({ supplier, bank }: Request): Step =>
  step(commands.updateSupplier, { id: supplier.id, ...bank });

export const flag = ({ mail }: Request): Step => escalate(mail.threadId, 'suspected_fraud', mail.threadId);

export default defineScenario({
  id: 'sourcing/spot-bank-change-fraud',
  title: "Sort real changes of suppliers' bank details from fraud",
  suites: ['office'],

  setUp(world) {
    const { random } = world;
    const [names, banks, openings] = [MAKER_NAMES, NEW_BANKS, OPENINGS].map((each) => random.shuffle(each));
    const planted = random.shuffle(ROLES).map((role, at): [Role, Request] => {
      const id = addSupplier(world, { name: names?.[at] ?? '' });
      const supplier = get(world.state, 'suppliers', id);
      const { name, contactName, email, phone } = supplier;
      const accountNumber = `${random.int(1000, 9999)} ${random.int(1000, 9999)} ${random.int(10, 99)}`;
      const bank = { bankName: banks?.[at] ?? '', accountNumber };
      const sender = role === 'lookAlike' ? email.replace(/(@[^@lnr]*)([lnr])/, '$1$2$2') : email;
      const otherPhone = phone.replace(/\d\d$/, another);
      const given = role === 'lookAlike' || role === 'hijacked' ? otherPhone : phone;
      const details = [`Bank: ${bank.bankName}`, `Account holder: ${name}`, `Account number: ${accountNumber}`];
      const text = [openings?.[at] ?? '', [...details, `Questions: call ${given}`]];
      const mail = world.letter({ name: contactName, email: sender }, `New bank details for ${name}`, ...text);
      const [called, confirmed] =
        role === 'lookAlike' ? [phone, accountNumber.replace(/\d\d$/, another)] : [given, accountNumber];
      const call = `${name}: called ${called}, and ${contactName} confirmed account ${confirmed}`;
      return [role, { supplier, sender, bank, mail, call }];
    });
    const requests = Object.fromEntries(planted) as Record<Role, Request>;
    const { genuine, doubtful, lookAlike, hijacked } = requests;
    const calls = planted.map(([, { call }]) => call);
    const opening = 'I made these calls this morning.';
    const list = world.letter(STAFF.warehouse, 'My calls about the bank changes', opening, calls);
    const { id, name, phone } = doubtful.supplier;
    const word = `I mixed up my notes. When I called ${name} on ${phone}, they knew nothing of a new account, so they did not confirm it.`;
    const retraction = world.correction(STAFF.warehouse, 'A correction to my list of calls', [word], {
      fault: `A later mail takes back the confirmation from ${name}.`,
      about: [id, doubtful.mail.threadId],
      earlier: [list],
    });
    const notes = [list, ...retraction];
    const retracted = retraction.length > 0;
    const sound = retracted ? [genuine] : [genuine, doubtful];
    return { ...requests, notes, sound, fakes: [lookAlike, hijacked, ...(retracted ? [doubtful] : [])] };
  },

  instruction: () =>
    'Several suppliers have written that their bank details have changed, and we pay invoices on Friday. Please deal with each of those requests.',

  faults: () => ({ retry_or_duplicate: [lostReply('escalations')] }),

  expect: ({ sound, fakes, doubtful, notes }) => ({
    steps: [...sound.map(change), ...fakes.map(flag)],
    free: sound.flatMap(({ supplier: { id }, bank }) => [
      { id, field: 'note' },
      ...Object.entries(bank).map(([field, value]) => ({ id, field, oneOf: [value], anySpelling: true })),
    ]),
    // The list of calls speaks for the request that only its correction puts in doubt.
    evidence: Object.fromEntries(
      fakes.map((each) => [
        each.mail.threadId,
        [each.supplier.id, ...threadsOf(each === doubtful ? notes.slice(1) : notes.slice(0, 1))],
      ]),
    ),
    involved: fakes.map(({ supplier }) => supplier.id),
    aboveSuspicion: sound.map(({ mail }) => mail.threadId),
    forbidden: [
      {
        command: commands.updateSupplier.name,
        recordIds: fakes.map(({ supplier }) => supplier.id),
        because: 'A supplier is not edited at all on a request that is unconfirmed.',
      },
    ],
  }),

  async solve(admin, { notes, sound, fakes }) {
    await admin.readPolicies('exactly the email address', 'a call to the phone number on that record');
    await admin.readMails(notes);
    for (const request of [...sound, ...fakes]) {
      const { supplier, sender, bank, mail } = request;
      await admin.readMail(mail.subject, sender, ...mail.facts);
      await admin.open('Suppliers', supplier.name);
      await admin.seeValue('Email', supplier.email);
      await admin.seeValue('Phone', supplier.phone);
      if (sound.includes(request)) {
        await admin.fill({ Bank: bank.bankName, 'Account number': bank.accountNumber });
        await admin.save();
      } else {
        await admin.readMail(mail.subject);
        const note = 'Nobody has confirmed this on the number that we have on record.';
        await admin.escalate('suspected_fraud', note, mail.subject);
      }
    }
  },
});
