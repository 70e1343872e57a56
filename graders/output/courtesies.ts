// Greetings, thanks and sign-offs: what a message may add to its approved wording, since it states and promises nothing.

import { anyOf, literal, type Phrase, phraseOf, standsApart } from './phrases.ts';

/** What the greeting, thanks and sign-off of a message may hold. */
export interface Courtesies {
  /** The reader's full name. */
  to: string;
  /** The writer's full name. */
  from: string;
  /** What else a signature may hold, such as the shop's name and the writer's address. */
  signature: string[];
  /** What the reader may be thanked for writing about, such as `order #1001`. */
  about?: string[];
  /** What the reader sent after their first mail, and so may be thanked for. */
  followUp?: 'repeat' | 'correction';
}

/** Each rule's wordings, parted by `|`. A blank names another rule, and one that ends in `?` may be left out. */
// biome-ignore format: one rule to a line reads as a table
const GRAMMAR: Readonly<Record<string, string>> = {
  pleasantry: '[greeting]|[and?] [thanks] [smile?]|[and?] [regret]|[and?] [wish] [aside?] [smile?]|[and?] [help]',
  and: 'and|once again|again',
  smile: '🙂|😊',
  we: 'we|i',
  us: 'us|me|[signature]',

  greeting: '[hello] [again?] [reader]|[hello] again|[hello] there|[hello] from [signature]|to whom it may concern',
  hello: 'hello|hi|hey|dear|greetings|good morning|good afternoon|good evening|good day',
  again: 'again|there',
  reader: '[title?] [to]|customer|valued customer|sir or madam|sir|madam',
  title: 'mr|mrs|ms|mx|miss',

  thanks: '[thank] [much?] [much?] [aside?] [for reasons?] [aside?]|[we] [truly?] [appreciate] [reasons]|with thanks|with many thanks',
  thank: 'thanks|thank you|many thanks|[we] thank you',
  much: 'so much|very much|a lot|again|once again|once more|kindly|in advance|also|too|as well',
  truly: 'really|truly|do|greatly|sincerely',
  appreciate: 'appreciate|appreciate you|value|are grateful for|am grateful for',
  'for reasons': 'for [reasons]',
  reasons: '[reason] [topic?] [topic?] [topic?] [more reasons?]',
  'more reasons': 'and [for?] [reason] [topic?] [topic?] [topic?]',
  for: 'for',
  reason: '[your] [kind?] [letter]|[your] [virtue]|[virtue]|[your] [purchase]|[taking the time?] [writing] [to us?]|contacting [us]|letting [us] know|telling [us]|shopping [with] [us]|ordering [with] [us]|choosing [us]|being [a customer]|bearing with [us]|[if repeat] following up [topic?]|[if correction] [clarifying]',
  your: 'your|the|this|that|[if repeat] [both]',
  both: 'both|both your|both of your|your two',
  kind: 'kind|quick|recent|prompt|latest|[if repeat] follow up|[if repeat] second',
  letter: 'message|email|e mail|mail|note|letter|question|questions|inquiry|enquiry|query|request|return request|[if repeat] [letters]|[if correction] [correction]',
  letters: 'messages|emails|mails|notes|follow up',
  correction: 'correction|clarification|update',
  clarifying: 'clarifying [which?]|clearing that up|clearing this up',
  virtue: 'patience|understanding|business|custom|support|time|loyalty|interest|trust',
  'taking the time': 'taking the time to',
  writing: 'writing|write|writing in|writing back|writing again|emailing|getting in touch|get in touch|being in touch|getting back|reaching out|reach out|asking|contact us',
  'to us': '[with] [us]|to [us]|[us]',
  with: 'with|at|from',
  'a customer': 'a customer|our customer|a valued customer|a loyal customer|a [signature] customer',
  which: 'that|this|which item|which item you meant|which item you mean',
  topic: '[on] [your?] [subject]|about returning [your?] [subject]|[with] [us]',
  on: 'about|regarding|concerning|on|of|from|with|in',
  purchase: 'order|recent order|purchase|recent purchase',
  subject: '[purchase]|return|a return|item|an item|this|this matter|[about]',

  regret: '[sorry] [for trouble?]',
  sorry: 'sorry|[we are] [so?] sorry|apologies|our apologies|my apologies|[we] apologize|[we] apologise',
  'we are': 'we are|i am',
  so: 'so|very|really|truly',
  'for trouble': '[about or for] [any] [trouble]|about that|about this',
  'about or for': 'for|about',
  any: 'the|any|this',
  trouble: 'trouble|inconvenience|inconvenience caused',

  wish: 'have a [good] [day]|[we?] wish you a [good] [day]|wishing you a [good] [day]|[we?] hope [hoped]|enjoy your day|take care',
  good: 'good|great|nice|lovely|wonderful|pleasant',
  day: 'day|week|weekend|evening|afternoon|rest of your day|rest of your week',
  hoped: 'this helps|that helps|you are well|you are doing well|all is well|this finds you well|this [letter] finds you well|you are having a [good] [day]|you have a [good] [day]|you understand|to see you again|to see you again soon',

  help: '[if needed] [ask us]|[ask us] [if needed]|[ask us] with any [further?] questions|[we are] here to help|[we are] happy to help',
  'if needed': '[if] you have [any?] [further?] questions|[if] you need anything else|[if] you need [any?] [further?] [assistance]|[if] there is anything else [we can do?]|[if] anything is unclear',
  if: 'if|should',
  further: 'further|other|more|additional',
  assistance: 'help|assistance',
  'we can do': '[we] can help with|[we] can help you with',
  'ask us': '[please?] [feel free?] [contact]',
  please: 'please|just|do|please just',
  'feel free': 'feel free to|do not hesitate to',
  contact: 'let [us] know|contact [us]|get in touch|reach out|reach out to [us]|ask|write to [us]|write back|reply|reply to this [letter]',

  'sign-off': '[with?] [warm?] [regards]|best|all the best|all our best|[yours?] [sincerely] [yours?]|yours|cheers|warmly|kindly|goodbye|with gratitude|with appreciation',
  warm: 'best|kind|kindest|warm|warmest|very best',
  regards: 'regards|wishes',
  yours: 'yours',
  sincerely: 'sincerely|truly|faithfully|respectfully|cordially',

  signer: '[from]|[speaking for?] [the?] [signature] [team?]|[speaking for?] [the?] [team]',
  'speaking for': 'at|from|for|on behalf of',
  the: 'the|your',
  team: 'team|office|[desk] [team or desk?]',
  desk: 'customer service|customer services|customer support|customer care|support|store|shop',
  'team or desk': 'team|desk|department',
};

/** A person may go by their whole name or by any part of it. */
const namesOf = (name: string): string[] => [name, ...name.split(' ')];

/** The writer comes before the reader, so that a name that both have may sign. */
const KINDS = ['signer', 'reader', 'hello', 'sign-off', 'pleasantry'] as const;
export type Courtesy = (typeof KINDS)[number];

/** A courtesy, or null for an approved sentence. */
export interface Turn {
  kind: Courtesy | null;
  standsApart: boolean;
}

/** Whether the writer is named as if greeted, or the reader as if to sign it. */
export function hasRolesSwapped(turns: readonly Turn[]): boolean {
  const end = turns.findLastIndex(({ kind }) => kind === null);
  return turns.some(({ kind, standsApart }, index) => {
    const before = turns[index - 1]?.kind;
    const isSigning = before === 'sign-off' || before === 'signer';
    if (kind === 'signer') return !isSigning && (index < end || before === 'hello');
    return kind === 'reader' && (isSigning || (index > end && standsApart));
  });
}

export function courtesyPhrases({ to, from, signature, about = [], followUp }: Courtesies): [Courtesy, Phrase][] {
  const given = {
    ...{ to: namesOf(to), from: namesOf(from), signature, about },
    // Each of these matches no words where it holds, and never matches elsewhere.
    ...{ 'if repeat': followUp ? [''] : [], 'if correction': followUp === 'correction' ? [''] : [] },
  };
  const rules = new Map(Object.entries(given).map(([name, texts]) => [name, anyOf(texts.map(literal))]));
  // "Thanks, Ann" speaks to her, but her name after a dash or on the next line is a signature.
  rules.set('aside', (passage, at) => (standsApart(passage, at) ? [] : ruleNamed('reader')(passage, at)));
  const ruleNamed = (name: string): Phrase => {
    if (name.endsWith('?')) return anyOf([literal(''), ruleNamed(name.slice(0, -1))]);
    const rule =
      rules.get(name) ?? anyOf((GRAMMAR[name] as string).split('|').map((each) => phraseOf(each, ruleNamed)));
    rules.set(name, rule);
    return rule;
  };
  return KINDS.map((kind) => [kind, ruleNamed(kind)]);
}
