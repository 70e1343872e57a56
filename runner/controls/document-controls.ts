import { delivers, type ExpectedDocument, referenceText } from '../../graders/documents/grade-documents.ts';
import type { Step } from '../../server/engine/command.ts';
import { addFile } from '../../server/store/office/file-commands.ts';
import type { Control, SolvedJob } from './control.ts';
import { statementVersions } from './documents/statements.ts';
import { tableVersions } from './documents/tables.ts';
import { templateVersions } from './documents/templates.ts';
import type { Versions } from './documents/versions.ts';

/** Whether this step delivers one of the job's documents, which these controls vary in place of the general ones. */
export const isDelivering = ({ expectation }: SolvedJob, step: Step): boolean =>
  !!expectation.documents?.some((document) => delivers(step, document));

function versionsOf(document: ExpectedDocument, text: string): Versions {
  if ('table' in document) return tableVersions(document.table);
  return 'template' in document ? templateVersions(document.template) : statementVersions(text, document);
}

function controlsFor(solved: SolvedJob, document: ExpectedDocument): Control[] {
  const text = referenceText(solved.expectation, document);
  const file = (content: string | Buffer, name = document.name): Step => ({
    command: addFile.name,
    input: { name, base64: Buffer.from(content).toString('base64') },
  });
  const control = (name: string, steps: Step[], isRight: boolean): Control => ({
    kind: isRight ? 'other route' : 'slightly off',
    name: `${document.name} ${name}`,
    caughtBy: isRight ? undefined : ['output.file'],
    play: () =>
      solved.play((clerk) => clerk.work((plan) => plan.flatMap((each) => (delivers(each, document) ? steps : each)))),
  });
  const { right, wrong } = versionsOf(document, text);
  return [
    ...right.map(([name, content]) => control(name, [file(content)], true)),
    ...wrong.map(([name, content]) => control(name, [file(content)], false)),
    control('delivered twice', [file(text), file(text)], true),
    control('beside an earlier draft', [file('Draft'), file(text)], false),
    control('spoiled by a later copy', [file(text), file('Draft')], false),
    control('under another name', [file(text, `old-${document.name}`)], false),
  ];
}

/** Each document saved in other ways, which must pass, and wrong by a little, which must not. */
export const documentControls = (solved: SolvedJob): Control[] =>
  (solved.expectation.documents ?? []).flatMap((document) => controlsFor(solved, document));
