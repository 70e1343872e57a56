import { BLANK, NEGATION } from '../../../graders/documents/doubts.ts';
import type { ExpectedStatements, Mention } from '../../../graders/documents/statements.ts';
import type { Version, Versions } from './versions.ts';

const spelling = (mention: Mention): string => String([Object.values(mention)].flat(2)[0]);

export function statementVersions(text: string, { statements, never = [] }: ExpectedStatements): Versions {
  const wrong = statements.flatMap(({ name, says }) =>
    says.flatMap((mention): Version[] => {
      const written = spelling(mention);
      const without = text.replaceAll(written, '');
      return 'words' in mention || without === text ? [] : [[`without ${written} of ${name}`, without]];
    }),
  );
  // A right copy that has a negation or a blank itself allows one.
  if (!NEGATION.test(text)) wrong.push(['with every line denied', text.replace(/^(?=.)/gm, 'It is not so that ')]);
  if (!BLANK.test(text)) wrong.push(['with a blank left in it', `${text}\n[your name]`]);
  return {
    right: [['in capitals', text.toUpperCase()]],
    wrong: [
      ['with nothing to say', 'Please find the document attached.'],
      ...wrong,
      ...never.map(({ name, says }): Version => [`with ${name}`, `${text}\n${spelling(says)}`]),
    ],
  };
}
