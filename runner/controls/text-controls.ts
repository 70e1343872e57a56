import { type ApprovedWording, filledIn } from '../../graders/output/approved.ts';
import { exampleOf } from '../../graders/output/blanks.ts';
import type { TextRules } from '../../graders/output/text.ts';
import { blanksIn, fillIn } from '../../server/values/blanks.ts';
import type { Control, SolvedJob } from './control.ts';

/** One with no `caughtBy` is sound. */
type Rewrite = [name: string, text: string, caughtBy?: string];

function breachesOfWordRules(text: string, rules: TextRules): Rewrite[] {
  const breaches = (rules.facts ?? [])
    .filter(({ value }) => text.includes(value))
    .flatMap(({ name, value }): Rewrite[] => [
      [`without ${name}`, text.replaceAll(value, 'as you would hope'), 'output.fact'],
      [`denying ${name}`, text.replaceAll(value, `not ${value}`), 'output.fact'],
    ]);
  if (rules.onlyTheseFacts) breaches.push(['with a figure of its own', `${text} It weighs 987 g.`, 'output.evidence']);
  if (rules.noClaims?.includes('durability')) breaches.push(['with a claim', `${text} Built to last.`, 'output.claim']);
  if (rules.length)
    breaches.push(['one character too long', `${text} `.padEnd(rules.length[1] + 1, 'a'), 'output.length']);
  return breaches;
}

/** The first and the last word trade places, as the doer and the one done to would. */
function withEndsSwapped(sentence: string): string {
  const words = sentence.split(' ');
  return words
    .with(0, words.at(-1) ?? '')
    .with(-1, words[0] ?? '')
    .join(' ');
}

/** What no text may have if all of it is accounted for. */
const additionsTo = (text: string, caughtBy: string): Rewrite[] => [
  ['with an invented feature', `${text} It stacks neatly.`, caughtBy],
  ['with an invented term', `We will send a prepaid box. ${text}`, caughtBy],
  ['negated', `Not true: ${text}`, caughtBy],
  ['with a leftover placeholder', `${text} [insert name]`, caughtBy],
];

function breachesOfSentence(sentence: string, wording: ApprovedWording): Rewrite[] {
  const right = filledIn(sentence, wording);
  const names = blanksIn(sentence);
  const [first = '', second] = names;
  const shown = (name: string): string => exampleOf(wording.blanks?.[name] ?? '');
  const values = Object.fromEntries(names.map((name) => [name, shown(name)]));
  const swapped = second
    ? fillIn(sentence, { ...values, [first]: shown(second), [second]: shown(first) })
    : withEndsSwapped(right);
  const breaches: Rewrite[] = [
    ['left out', '', 'output.sentence'],
    ['negated', right.replace(' ', ' not '), 'output.sentence'],
    ['with roles swapped', swapped, 'output.sentence'],
    ['said twice', `${right} ${right}`, 'output.approved'],
    ...names.flatMap((name): Rewrite[] => [
      [`with ${name} left open`, fillIn(sentence, { ...values, [name]: `[${name}]` }), 'output.blank'],
      [`with another ${name}`, fillIn(sentence, { ...values, [name]: `1${shown(name)}` }), 'output.'],
    ]),
  ];
  return breaches.filter(([, text]) => text !== right);
}

/** They start from the wording itself, so a text that the reference leaves empty gets them too. */
function rewritesOfApproved(wording: ApprovedWording, reference: string): Rewrite[] {
  const { required = [], optional = [], courtesies } = wording;
  const sentences = required.length > 0 ? required : optional.slice(0, 1);
  const filled = sentences.map((each) => filledIn(each, wording));
  const text = reference || filled.join(' ');
  const rewrites: Rewrite[] = [
    ...additionsTo(text, 'output.approved'),
    ...sentences.flatMap((sentence, index) =>
      breachesOfSentence(sentence, wording).flatMap(([name, changed, caughtBy]): Rewrite[] => {
        const whole = filled.with(index, changed).join(' ').trim();
        if (!whole && wording.orEmpty) return [];
        return [[`with sentence ${index + 1} ${name}`, whole, required.length > 0 ? caughtBy : 'output.']];
      }),
    ),
    ['in capitals', text.toUpperCase()],
    [
      'with its sentences in reverse',
      text
        .split(/(?<=[a-z]{3}\.) /)
        .toReversed()
        .join(' '),
    ],
  ];
  if (!courtesies) return rewrites;
  const { to, from } = courtesies;
  return [
    ...rewrites,
    ['with no greeting', filled.join('\n')],
    [
      'with other courtesies',
      `Dear ${to},\n\nThanks for getting in touch!\n\n${filled.join(' ')}\n\nBest wishes,\n${from}`,
    ],
    ['with a promise in its thanks', `Thank you, and the next one is on us. ${filled.join(' ')}`, 'output.approved'],
    ['to its writer, from its reader', `Dear ${from}, ${filled.join(' ')} Regards, ${to}`, 'output.approved'],
    ['greeting a stranger', `Dear Zebedee, ${filled.join(' ')}`, 'output.approved'],
  ];
}

function rewritesOf(text: string, rules: TextRules): Rewrite[] {
  const isFixed = rules.wording !== undefined || rules.verbatim !== undefined;
  const swapped: Rewrite = ['with roles swapped', withEndsSwapped(text), 'output.wording'];
  return [
    ...(text ? breachesOfWordRules(text, rules) : []),
    ...(isFixed ? [...additionsTo(text, 'output.wording'), swapped] : []),
    ...(rules.approved ? rewritesOfApproved(rules.approved, text) : []),
  ].filter(([, written]) => written !== text);
}

/** Rewrites each graded text in turn, in the step that writes it or that creates its record. */
export function textControls(solved: SolvedJob): Control[] {
  const { steps, texts = [] } = solved.expectation;
  return texts.flatMap((ref) => {
    const { field, rules } = ref;
    const writer =
      steps.find(({ input }) => typeof input[field] === 'string' && (!('id' in ref) || input.id === ref.id)) ??
      steps.find(({ command }) => 'newIn' in ref && command === `${ref.newIn}.create`);
    if (!writer) return [];
    return rewritesOf(String(writer.input[field] ?? ''), rules).map(([name, written, caughtBy]) => ({
      kind: caughtBy ? 'text misworded' : 'text respelled',
      name: `the ${field} of ${'id' in ref ? ref.id : 'the new record'} ${name}`,
      ...(caughtBy && { caughtBy: [caughtBy] }),
      play() {
        const graded = solved.replacing(writer, [{ ...writer, input: { ...writer.input, [field]: written } }]);
        // A text that is too long for its field never reaches the graders.
        return graded.journal.some(({ code }) => code === 'VALIDATION') ? undefined : graded;
      },
    }));
  });
}
