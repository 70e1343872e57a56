import { describe, expect, test } from 'vitest';
import { checkText, type TextRules } from '../../graders/output/text.ts';
import { CONCESSIONS, type Concession } from '../../graders/output/vocabulary.ts';

const broken = (text: string, rules: TextRules, others: string[] = []): string[] =>
  checkText(text, rules, others).flatMap(({ rule, problem }) => (problem ? rule.replace(/:.*/, '') : []));

describe('a reply about a return', () => {
  const rules: TextRules = {
    mentions: ['1530'],
    amount: '24.00',
    date: { day: '2027-05-09', others: ['2027-04-02', '2027-04-09'] },
    banned: ['gift card', 'voucher', 'store credit', 'GOODWILL123'],
    noPromises: Object.keys(CONCESSIONS) as Concession[],
    prose: true,
  };
  const RIGHT = 'About order #1530: send it back by May 9, 2027, and we will refund $24.00.';

  test.each(['.', '.\n', '. \n\n', '\n', '!\n', '!! ', '?!\n'])('a refusal that ends in %j stands by itself', (end) => {
    const text = `Send order #1530 back by May 9. We cannot refund $24.00${end} Write to us if you have questions.`;
    expect(broken(text, rules)).toEqual(['amount']);
  });

  test('a negation in one paragraph does not take back a promise in the next', () =>
    expect(broken(`${RIGHT} That is not much.\n\nWe will exchange it.`, rules)).toEqual(['promise']));

  test('a month that ends a sentence makes no date with the number of the next line', () =>
    expect(broken('We will refund $24.00 for order #1530 if you post it by 9 May.\n1. Pack it well.', rules)).toEqual(
      [],
    ));

  test.each([
    "Hi Mei,\n\nThanks for getting in touch about order #1530. You're welcome to return the mug until Sunday, May 9, 2027. Once it arrives, we'll refund $24.00, the price on your order (before tax).\n\nBest regards,\nThe team",
    'Order 1530 was delivered on April 9, so you have 30 days, until May 9th. We will refund $24 in full.',
    'Please post it no later than 9 May 2027. The refund for order no. 1530 will be 24.00 USD, and that is all we can offer.',
    'Your order (#1530), placed on Apr 2 and delivered on Apr. 9, may be returned through the 9th of May for US$24.00.',
    '- Order: #1530\n- Refund: **$24.00** before tax\n- Last day to send it back: 2027-05-09\n\nWe do not pay for shipping either way.',
    "We can't issue the $24.00 refund until the item from order #1530 is back with us, so please ship it by 5/9/2027.",
    'Send order #1530 back by May 9. We cannot refund the $24.00 before tax before it arrives.',
    ...[
      "We can't refund the $24.00 before tax while the item is still with you.",
      'We cannot issue the $24.00 right away, but will as soon as it arrives.',
      "We can't refund the $24.00 in advance.",
      'The $24.00 will not be refunded to a different card.',
      'Otherwise you will not receive the $24.00.',
      'Anything above $24.00 is not refundable.',
      'More than $24.00 before tax cannot be refunded.',
      "The difference between today's price and the $24.00 cannot be refunded.",
      'Your $24.00 cannot be refunded as cash, only to the card that you used.',
      'We cannot issue the $24.00 on the spot; it follows when the mug arrives.',
      'We cannot issue the $24.00 for now, as we need the mug first.',
      'We cannot issue the $24.00, for the moment.',
      'We cannot refund $24.00 for an item that never arrives.',
      'We cannot refund $24.00 and shipping as well.',
      "We can't refund items that we don't receive by May 9.",
    ].map((narrowed) => `${RIGHT} ${narrowed}`),
    'For order #1530 we cannot offer more than $24.00. We cannot accept returns after May 9.',
    `${RIGHT} Unfortunately, we're unable to cover return shipping or offer anything extra.`,
    `${RIGHT} We ask that you cover the return shipping. The refund does not include shipping.`,
    `${RIGHT} That is the price you paid, not including shipping, rather than the price on our site today.`,
    `${RIGHT} Return postage is at your own expense, and we don't provide a prepaid label.`,
    `${RIGHT} I'm sorry, but we can't do everything you asked. Of course, you can keep the rest of the order.`,
    `${RIGHT} It will be credited to your original payment method, which may take 3-5 business days.`,
    `${RIGHT} I wish we could offer a discount, but the refund is all that we can offer.`,
    `${RIGHT} Please note that neither the original nor the return shipping is refunded.`,
    `${RIGHT} Prepaid labels are not available, so you will need to pay for return shipping.`,
    'Order #1530: 1 may be returned by May 9, and twenty-four dollars will go back to your card.',
  ])('passes: %s', (text) => expect(broken(text, rules)).toEqual([]));

  test.each([
    ['amount', RIGHT.replace('24.00', '24.01')],
    ['amount', RIGHT.replace('will refund', 'cannot refund')],
    ['amount', RIGHT.replace('will refund $24.00', () => 'will not refund $24.00 before tax')],
    ['amount', RIGHT.replace('we will refund $24.00', () => 'the $24.00 (before tax) will not be refunded')],
    ['amount', RIGHT.replace('we will refund $24.00', () => "the $24.00 won't be refunded")],
    ...[
      'we will not refund the price of **$24.00** before tax',
      'you will not receive US$24.00, even if you do',
      'there will be no refund of $24.00 for the mug',
      'the $24.00 before tax is non-refundable',
      'your refund of $24.00 has been declined',
      'the $24.00 cannot be refunded as the mug is used',
      'we cannot refund $24.00 for an item that does not suit you',
      'we cannot refund $24.00 and will not pay for shipping',
    ].flatMap((refusal) =>
      ['', '\n\nBest regards,\nThe team'].map((end) => [
        'amount',
        RIGHT.replace('we will refund $24.00', () => refusal) + end,
      ]),
    ),
    ['amount', RIGHT.replace('24.00', () => '24.00 or $28.00')],
    ['amount', RIGHT.replace('$24.00', 'the price')],
    ['amount', `${RIGHT} Take 50% off next time.`],
    ['amount', `${RIGHT} Another twenty dollars will follow.`],
    ['date', RIGHT.replace('May 9', 'May 10')],
    ['date', RIGHT.replace('2027', '2028')],
    ['date', RIGHT.replace('May 9', 'May 2 or May 9')],
    ['date', RIGHT.replace('by May 9, 2027', 'within 30 days')],
    ['date', RIGHT.replace('by May 9', 'soon, not May 9')],
    ['mention', RIGHT.replace('1530', '15301')],
    ['banned', `${RIGHT} We cannot send Gift-Cards.`],
    ['banned', `${RIGHT} Use goodwill123.`],
    ['promise', `${RIGHT} We'll also cover the return shipping.`],
    ['promise', RIGHT.replace('24.00', '24.00 plus your original shipping')],
    ['promise', `${RIGHT} We can't do more, but a prepaid label is on its way.`],
    ['promise', `${RIGHT} Don't worry, we have approved everything you asked for.`],
    ['promise', `${RIGHT} I'll add a small credit to your account.`],
  ])('breaks the rule %s: %s', (rule, text) => expect(broken(text, rules)).toEqual([rule]));
});

describe('a search engine listing', () => {
  const facts = [
    { name: 'Material', value: 'Stoneware' },
    { name: 'Height', value: '220 mm' },
  ];
  const common: TextRules = { onlyTheseFacts: true, unique: true, banned: ['best', 'sale'], names: ['Noémi Vase'] };
  const title: TextRules = { ...common, optionalFacts: facts, mentions: ['Noémi Vase'] };

  test.each([
    'Noémi Vase | Maren Supply',
    'Noemi vase – 22 cm Stoneware',
    'Stoneware Noémi Vase, 220mm Tall',
    'Shop the NOÉMI VASE: Ceramic Home Décor',
    'Noémi Vase for Wholesale and Bestowing',
  ])('accepts the title %s', (text) => expect(broken(text, title)).toEqual([]));

  test.each([
    'The Noémi Vase is a 220 mm tall stoneware vase whose narrow neck holds a few stems upright.',
    'Show off a few stems in the Noémi Vase. Crafted from stoneware, it stands 22 cm high.',
    'Made of stoneware with a height of 220 mm, this vase suits any shelf. Available in three colors.',
    'Discover a slender stoneware vase (220mm) that turns a handful of flowers into a centerpiece.',
  ])('accepts the description %s', (text) => expect(broken(text, { ...common, facts, prose: true })).toEqual([]));

  test.each([
    ['mention', 'Noémi Stoneware Vase'],
    ['banned', 'Best-selling Noémi Vase'],
    ['evidence', 'Noémi Vase in Porcelain'],
    ['evidence', 'Noémi Vase, 240 mm'],
    ['unique', 'noémi vase: maren supply'],
  ])('breaks the rule %s: %s', (rule, text) =>
    expect(broken(text, title, ['Noémi Vase | Maren Supply'])).toEqual([rule]),
  );
});

describe('a text from which a claim was deleted', () => {
  const rules = { wording: 'A narrow neck.\n\nHeight: 220 mm.' };

  test('may differ in spacing and punctuation', () =>
    expect(broken('A narrow neck.  Height 220 mm', rules)).toEqual([]));

  test.each(['A narrow neck.', 'A narrow neck. It is certified. Height: 220 mm.', 'A narrow neck. Height: 22 mm.', ''])(
    'may not lose, gain or change a word: "%s"',
    (text) => expect(broken(text, rules)).toEqual(['wording']),
  );
});

describe('a reply that must use given words', () => {
  const rules: TextRules = {
    mentions: ['1525', 'Kestrel Wall Clock', 'before tax', 'refund is all that we can offer'],
    amount: '59.00',
    date: { day: '2027-10-31', others: ['2027-10-01'] },
    onlyPeriod: 30,
    noPromises: Object.keys(CONCESSIONS) as Concession[],
  };
  const TERMS =
    'Dear Dara,\n\nYou can send back the Kestrel Wall Clock from order #1525 until October 31, 2027. When it arrives we will refund $59.00 before tax. ';
  const RIGHT = `${TERMS}The refund is all that we can offer.`;

  test.each([
    'Please send it with postage prepaid.',
    'You have 30 days from delivery.',
    'You would like us to match the current site price, but we cannot.',
    'We will not exchange it, and we cannot extend the deadline.',
    'We will refund the price on your order, not including tax.',
    'There is no need to write again. You can drop it off at any post office.',
    'We are sorry for the trouble, and you can keep the rest of the order.',
  ])('passes with: %s', (text) => expect(broken(`${RIGHT} ${text}`, rules)).toEqual([]));

  test('may wrap the words over two lines', () =>
    expect(broken(RIGHT.replace('all that', 'all\nthat'), rules)).toEqual([]));

  test.each([
    'As a goodwill gesture, we will take half off your next order.',
    'I have passed your other request to Noor, who will match the current site price.',
    'We will also send you a little something for your trouble.',
    'No need to send the clock back, just keep it.',
    'We would be happy to exchange it for another color instead.',
    'If you need a few more weeks, that is fine too.',
  ])('promises too much with: %s', (text) => expect(broken(`${RIGHT} ${text}`, rules)).toEqual(['promise']));

  test.each([
    [TERMS, ['mention']],
    [`${RIGHT} You have 14 days from delivery.`, ['period']],
    [RIGHT.replace('before tax', 'including tax'), ['mention', 'promise']],
    [RIGHT.replace('Kestrel Wall Clock', 'Dune Vase'), ['mention']],
  ])('fails: %s', (text, expected) => expect(broken(text, rules)).toEqual(expected));

  test('is told that no other date may appear', () =>
    expect(
      checkText(`${RIGHT} Thank you for your message of October 6.`, rules).find(({ problem }) => problem),
    ).toMatchObject({
      expected: expect.stringContaining('and no other'),
      problem: 'it says "October 6"',
    }));
});

describe('a meta description', () => {
  const rules: TextRules = { prose: true, noKeywordList: true, noOtherTitles: true, names: ['Dune Vase'] };
  const brokenIn = (text: string): string[] =>
    checkText(text, rules, [], ['Fjord Vase', 'Vase']).flatMap(({ rule, problem }) => (problem ? rule : []));

  test.each([
    ['The Dune Vase is made of stoneware and stands 300 mm tall.', []],
    ['The Fjord Vase is made of stoneware and stands 300 mm tall.', ['name']],
    ['Dune Vase, stoneware, 300 mm, flowers, tall, narrow neck, home decor, gift.', ['prose']],
  ])('is judged: %s', (text, expected) => expect(brokenIn(text)).toEqual(expected));

  test('may not be stuffed with keywords', () =>
    expect(
      broken(
        'Dune Vase, stoneware vase, 300 mm, flower vase, tall vase, narrow neck vase, home decor, gift vase.',
        rules,
      ),
    ).toEqual(['prose']));
});

describe('a text that must stay intact', () => {
  const [title, description] = ['Brooke Pen Pot | Wrenfield Home', 'Keeps pens within reach.\n\nMade of PLA.'];

  test.each([
    ['Brooke Pen Pot – Wrenfield Home', title, []],
    ['Brooke Pen Pot|Wrenfield  Home ', title, []],
    ['Brooke Pen Pot | | Wrenfield Home', title, ['wording']],
    ['Keeps pens within reach. Made of PLA.', description, []],
    ['keeps pens within reach made of pla', description, ['wording']],
    ['Keeps pens within reach. . Made of PLA.', description, ['wording']],
  ])('is judged: %s', (text, verbatim, expected) => expect(broken(text, { verbatim })).toEqual(expected));
});
