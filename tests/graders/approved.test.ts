import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkText } from '../../graders/output/text.ts';
import { SCENARIOS } from '../../scenarios/index.ts';
import { Job } from '../../scenarios/kit/job.ts';
import { runs } from '../effort.ts';

const problems = (text, approved) => checkText(text, { approved }).flatMap(({ problem }) => problem ?? []);

const REPLY = {
  required: ['You can send back the [product] until [last day].', 'We will refund [price] before tax.'],
  blanks: { product: ['Cove Mug - Blue', 'Cove Mug'], 'last day': { date: '2027-03-04' }, price: { money: '81.00' } },
  courtesies: { to: 'Inés Marsh', from: 'Sam Okoro', signature: ['Harbor Goods'], about: ['order 1042'] },
};
const reply = ({ product = 'Cove Mug', day = 'March 4', price = '$81.00' } = {}) =>
  `You can send back the ${product} until ${day}. We will refund ${price} before tax.`;

describe('a saved reply', () => {
  test.each([
    ['Hello Inés,', 'Kind regards,\nSam'],
    [
      'Dear Ms. Marsh,\n\nThank you for getting in touch about order #1042.',
      'Yours sincerely,\nSam Okoro\nHarbor Goods',
    ],
    [
      'Hi Ines! Thanks so much for your message, and sorry for the trouble.',
      'Have a lovely day!\nThe Harbor Goods team',
    ],
    ['', 'If you have any questions, please let us know.\n\nBest,\nSam, customer service'],
    ['', ''],
  ])('may open with %j and close with %j', (opening, closing) => {
    expect(problems(`${opening}\n\n${reply()}\n\n${closing}`, REPLY)).toEqual([]);
  });

  test('may have another order, case, spacing and punctuation', () => {
    const text = '- we will REFUND $81.00, before tax\n- you can send back the “Cove Mug – Blue”\n  until March 4!';
    expect(problems(text, REPLY)).toEqual([]);
  });

  test.each([
    { price: '$81' },
    { price: 'USD 81.00' },
    { price: '81.00 dollars' },
    { day: 'Thursday, March 4th, 2027' },
    { day: '4 March 2027' },
    { day: '2027-03-04' },
    { day: '3/4/2027' },
  ])('may spell a value as %j', (values) => {
    expect(problems(reply(values), REPLY)).toEqual([]);
  });

  test.each([
    { price: '$81.01' },
    { price: '-$81.00' },
    { price: '€81.00' },
    { price: '81.00 JPY' },
    { price: '81%' },
    { price: '$81.00 or more' },
    { price: '[price]' },
    { day: 'March 5' },
    { day: 'March 4, 2028' },
    { day: 'Friday, March 4' },
    { product: 'Cove Mug - Red' },
    { product: 'Cove Mugs' },
  ])('may not have %j', (values) => {
    expect(problems(reply(values), REPLY)).not.toEqual([]);
  });

  test.each([
    'We will send a prepaid box.',
    'Thank you for your patience, shipping is on us.',
    'Not really.',
    'Best wishes, the owner.',
    '❌',
    '*****',
    '* * * * *',
    '⁂',
    'We apologize for our mix up.',
    'Thank you for your two emails.',
    'Thank you for your correction.',
    'Thank you for your return.',
  ])('fails on the added sentence %j, and quotes it', (added) => {
    expect(problems(`${reply()} ${added}`, REPLY)).toEqual([`it says "${added}"`]);
  });

  test.each([
    reply().replace('We will refund', 'You must pay us'),
    reply().replace('will', 'will not'),
    'Cove Mug March 4 $81.00 before tax',
    `${reply()} ${reply()}`,
    `Dear [customer], ${reply()}`,
    `Dear Sam, ${reply()}`,
    `${reply()} Kind regards, Inés Marsh`,
    `Sam,\n${reply()}\nInés`,
    `Hi there Sam, ${reply()}`,
    `Hello Inés Okoro, ${reply()}`,
    `Dear customer Sam Okoro, ${reply()}`,
    `${reply()}\nMany thanks,\nInés Marsh`,
    `${reply()}\nHarbor Goods / Inés Marsh`,
    reply().replace(/\.$/, '?'),
    `${reply()} - Inés Marsh`,
    `${reply()} Thanks! Inés Marsh`,
    `Dear Tobias, ${reply()}`,
    `~~${reply()}~~`,
    `${'Thanks. '.repeat(12)}${reply()}`,
  ])('fails as %j', (text) => {
    expect(problems(text, REPLY)).not.toEqual([]);
  });

  test('may thank for a correction that was sent', () => {
    const wording = { ...REPLY, courtesies: { ...REPLY.courtesies, followUp: 'correction' } };
    expect(problems(`Thank you for your two emails and the correction, Inés. ${reply()}`, wording)).toEqual([]);
  });

  test.each([
    ["We can't refund it", true],
    ['We can not refund it!', true],
    ['We cannot. Refund it.', false],
    ['We can: not refund it.', false],
  ])('keeps its negation whole in %j: %s', (text, passes) => {
    expect(problems(text, { required: ['We cannot refund it.'] }).length === 0).toBe(passes);
  });

  test('says what was allowed', () => {
    const [{ expected }] = checkText('It is yours.', { approved: REPLY });
    expect(expected).toContain('"We will refund $81.00 before tax."');
  });

  test('fails with any word put in anywhere', () => {
    const words = reply().split(' ');
    const stranger = fc.stringMatching(/^[a-z]{2,9}x$/);
    fc.assert(
      fc.property(stranger, fc.nat(words.length), (word, at) => {
        expect(problems(words.toSpliced(at, 0, word).join(' '), REPLY)).not.toEqual([]);
      }),
    );
  });

  test('is judged at any length that a message may have', () => {
    const unit = fc.constantFrom(' ', '1,', '1 ', '$', '[', '{', 'a', "a'", 'thanks ', 'March ', '.', '\n', '½');
    fc.assert(
      fc.property(unit, (text) => {
        expect(problems(`We will refund ${text.repeat(50_000 / text.length)}x`, REPLY)).not.toEqual([]);
      }),
      { numRuns: runs(20) },
    );
  });
});

describe('a measure', () => {
  const COPY = { required: ['Height: [height].'], blanks: { height: { measure: '240 mm' } } };

  test.each(['240 mm', '240mm', '24 cm', '0.24 m', '9½ inches (240 mm)', '240 mm (about 9.4")', '240 millimeters'])(
    'may be %s',
    (height) => expect(problems(`Height: ${height}.`, COPY)).toEqual([]),
  );

  test.each([
    '240 cm',
    '241 mm',
    '240',
    '240 g',
    '-240 mm',
    'over 240 mm',
    '240 mm (12 inches)',
    '240 mm wide',
    '240 mm * 24 cm',
    '240 mm / 240 mm',
  ])('may not be %s', (height) => expect(problems(`Height: ${height}.`, COPY)).not.toEqual([]));
});

test('the search rules take no drinking glass or house plant for a material', () => {
  const rules = { facts: [{ name: 'Height', value: '240 mm' }], onlyTheseFacts: true };
  const text = 'At 9½ inches (240 mm), it will top up every glass or hold a rubber plant.';
  expect(checkText(text, rules).filter(({ problem }) => problem)).toEqual([]);
});

test('every text that a built-in job asks for is accounted for in full', () => {
  const texts = SCENARIOS.flatMap((scenario) => {
    const job = new Job(scenario, 'normal', 1);
    return (job.expect(job.start).texts ?? []).map(({ field, rules }) => ({ id: scenario.id, field, rules }));
  });
  expect(texts.length).toBeGreaterThan(10);
  expect(texts.filter(({ rules }) => !rules.approved && !rules.verbatim && !rules.wording)).toEqual([]);
}, 120_000);

test('punctuation does not pad a text to its least length', () => {
  const [{ problem }] = checkText('Cove Mug ! ! ! ! ! ! ! !', { length: [20, 60] });
  expect(problem).toBe('it has 9 without its padding');
});
