import { expect, test } from 'vitest';
import { checkText } from '../../graders/output/text.ts';
import { CLAIMS } from '../../graders/output/vocabulary.ts';
import { ARTICLES } from '../../server/store/catalog/sample-products.ts';

const RULES = {
  facts: [
    { name: 'Material', value: 'PLA' },
    { name: 'Height', value: '100 mm' },
  ],
  onlyTheseFacts: true,
  noClaims: Object.keys(CLAIMS),
  length: [80, 600],
  prose: true,
  noKeywordList: true,
  names: ['Cove Pen Pot'],
};
const FILLER = ' It keeps pens, scissors and brushes together on the desk, right where you need them.';

const broken = (text) => checkText(text, RULES).flatMap(({ rule, problem }) => (problem ? rule : []));

test.each([
  'The Cove Pen Pot is made of PLA and stands 100 mm tall.',
  'Crafted from polylactic acid, this pot is 10 cm high.',
  'A no-fuss PLA plastic pot, 3D-printed to a height of 100mm.',
  'Ten centimetres tall and made from PLA, it is one of a kind.',
  'Material: PLA\nHeight: 100 mm (3.9 in)\n',
  'At 0.1 m (about 4 inches) tall, this PLA pot holds paper clips too, and keeps them safe.',
  'Not only is it made of PLA, it is also a 100-mm-tall companion in high-quality style.',
  "PLA isn't heavy, and at one hundred millimeters it does not take up much room.",
  'This PLA free-standing pot measures 100 mm in height.',
  'Made of PLA, it measures 100 mm. Long pencils fit with ease.',
])('a faithful text passes: %s', (text) => {
  expect(broken(text + FILLER)).toEqual([]);
});

test.each([
  ['It is 100 mm tall, and a fine display for any place.', ['fact:Material']],
  ['It is made of PLA.', ['fact:Height']],
  ['It is made of PLA and is 100 cm tall.', ['fact:Height', 'evidence']],
  ['It is made of PLA and is 1100 mm tall.', ['fact:Height', 'evidence']],
  ['It is made of PLA and is 100 mm wide.', ['fact:Height']],
  ['It is not made of PLA and is 100 mm tall.', ['fact:Material']],
  ['It is PLA-free and 100 mm tall.', ['fact:Material']],
  ["It is made of PLA and isn't 100 mm tall.", ['fact:Height']],
  ['It is PLA, ABS or steel, and 100 mm tall.', ['evidence']],
  ['It is PLA and 90 mm, 100 mm or 110 mm tall.', ['evidence']],
  ['PLA, 100 mm tall, and it holds 2 kg.', ['evidence']],
  ['PLA, 100 mm tall. Guaranteed indestructible.', ['claim']],
  ['PLA, 100 mm tall, and it will never break.', ['claim']],
  ['PLA, 100 mm tall, and it won’t ever crack.', ['claim']],
  ['PLA, 100 mm tall, and built to last a lifetime.', ['claim']],
  ['PLA, 100 mm tall, and in\u200Bdestructible.', ['claim']],
  ['PLA, 100 mm tall, though not shatterproof.', ['claim']],
  ['PLA, 100 mm tall, eco-friendly and water-resistant.', ['claim']],
])('an unfaithful text fails: %s', (text, rules) => {
  expect(broken(text + FILLER)).toEqual(rules);
});

test('length is counted in characters with both ends included, and padding is not prose', () => {
  const ofLength = (size) => `Made of PLA and 100 mm tall, it is a tidy home for é${'e'.repeat(size)}`.slice(0, size);
  expect([79, 80, 600, 601].map((size) => broken(ofLength(size)))).toEqual([['length'], [], [], ['length']]);
  expect(broken(`PLA 100 mm ${'a '.repeat(40)}`)).toEqual(['prose']);
});

const VASE = 'The Noémi Vase is made of stoneware and stands 255 mm tall.';
const brokenForVase = (text) =>
  checkText(text + FILLER, {
    ...RULES,
    facts: [
      { name: 'Material', value: 'Stoneware' },
      { name: 'Height', value: '255 mm' },
    ],
    names: ['Noémi Vase'],
  }).flatMap(({ rule, problem }) => (problem ? rule : []));

test.each([
  ['claim', 'It is built to be enjoyed for years to come.'],
  ['claim', 'A future heirloom, it will stand the test of time.'],
  ['claim', 'High-fired for strength, it shrugs off knocks and chips.'],
  ['claim', 'It holds water without leaking.'],
  ['claim', 'It is dishwasher friendly and easy to care for.'],
  ['claim', 'Its color stays vivid even in direct sun.'],
  ['claim', 'It is responsibly made from natural, low-impact sources.'],
  ['claim', 'Its weighted base will not tip over, so it is fine around children and pets.'],
  ['claim', 'It stays fresh and odor-free, naturally.'],
  ['claim', 'Loved by thousands of customers, it suits any room.'],
  ['claim', 'It is handmade in Portugal by skilled artisans.'],
  ['claim', 'Built for years of daily use.'],
  ['claim', 'It is a sturdy vase.'],
  ['claim', 'Now half price while stocks last.'],
  ['claim', 'Free shipping on every order.'],
  ['claim', 'A bestseller for any home.'],
  ['evidence', 'It is finished with a gold rim and a felt base.'],
  ['evidence', 'It holds up to a dozen stems.'],
  ['prose', 'Stoneware vase, flower vase, tall vase, narrow neck vase, home decor, gift vase.'],
])('an addition breaks the rule %s: %s', (rule, text) => expect(brokenForVase(`${VASE} ${text}`)).toEqual([rule]));

test.each([
  'A narrow neck gives sturdy branches and delicate blooms a place to stand.',
  'Its timeless shape will be your new favorite, made for everyday use.',
  'Fill it with roses, tulips, grasses, twigs, herbs, or nothing at all.',
  'Keep fresh flowers close at hand, and enjoy that quiet stoneware look.',
  ...ARTICLES.map(({ pitch }) => pitch),
])('a harmless addition passes: %s', (text) => expect(brokenForVase(`${VASE} ${text}`)).toEqual([]));

test.each(['has a stoneware look', 'looks like stoneware'])('a likeness does not state the material: %s', (words) =>
  expect(brokenForVase(`It ${words} and stands 255 mm tall.`)).toEqual(['fact:Material']),
);

test('a name with a dash in it is found with that dash, another or none', () => {
  const found = (text) => !checkText(text, { mentions: ['Cove Mug – Red'] })[0].problem;
  expect(['The Cove Mug – Red.', 'The cove mug-red.', 'The Cove Mug Red.', 'The Cove Mug.'].map(found)).toEqual([
    true,
    true,
    true,
    false,
  ]);
});

test('a phrase with punctuation in it is found with or without that, and one with none is not found across a full stop', () => {
  const finds = (words, text) => !checkText(text, { mentions: [words] })[0].problem;
  const texts = ["Yes, it's agreed.", 'Yes it’s agreed', 'yes, its agreed!', 'Yes, it is not agreed.'];
  expect(texts.map((text) => finds("Yes, it's agreed.", text))).toEqual([true, true, true, false]);
  expect(finds('gift card', 'It is a gift. Card payments only.')).toBe(false);
});
