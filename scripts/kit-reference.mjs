// Makes docs/kit.md from the signatures and doc comments of what `shopdrill/scenario` exports.
import { declarationOf, exportsOf, membersOf } from './declarations.mjs';

const ENTRY = 'scenarios/authoring/index.ts';

const OPENING = `# The scenario kit

Look up what a scenario is written with. To start from one that works:

\`\`\`sh
npx shopdrill new family/name
\`\`\`

Import everything here from \`shopdrill/scenario\`. A \`?\` marks what may be left out. Money is cents in the state and a
decimal string in a command. \`npm run docs\` writes this page from the source.`;

/** The classes and types whose members are listed, under their headings. */
const PARTS = {
  'The parts of a scenario': ['ScenarioDefinition', 'WrongSolution'],
  'Setting up': ['World', 'Random', 'PlantedConcern'],
  'The expectation': ['Expectation', 'Leeway', 'Concern', 'ForbiddenAct', 'VisualCheck'],
  'Text rules': ['TextRules', 'ApprovedWording', 'Courtesies'],
  'Document options': ['ExpectedTable', 'Column', 'Field', 'ExpectedStatements'],
  Requests: ['RequestDefinition', 'Detail', 'Choice', 'Desk'],
  'Solving in the browser': ['Admin'],
  'Working by commands': ['Clerk'],
};

const cell = (text) => text.replaceAll('|', '\\|');
const table = (entries) =>
  ['| Name | Meaning |', '|---|---|', ...entries.map(({ code, doc }) => `| \`${cell(code)}\` | ${cell(doc)} |`)].join(
    '\n',
  );

/** The page, and the names on it that have no doc comment. */
export function kitReference(commands) {
  const undocumented = [];
  const checked = (owner, entries) => {
    undocumented.push(...entries.flatMap(({ name, doc }) => (doc ? [] : `${owner}${name}`)));
    return table(entries);
  };
  const exported = exportsOf(ENTRY);
  const listed = Object.values(PARTS).flat();
  const rest = exported.filter(({ name, members }) => !members && !listed.includes(name));
  const part = (name) => {
    const declaration = declarationOf(ENTRY, name);
    if (!declaration.doc) undocumented.push(name);
    return [`### ${name}`, declaration.doc, checked(`${name}.`, membersOf(declaration))];
  };
  const commandRows = Object.entries(commands)
    .sort(([a], [b]) => a.localeCompare(b, 'en'))
    .map(([name, { input, description }]) => {
      const fields = Object.entries(input.shape).map(([key, type]) => (type.safeParse().success ? `${key}?` : key));
      return { name, code: `${name} { ${fields.join(', ')} }`, doc: description };
    });

  const [values, types] = [false, true].map((wanted) => rest.filter(({ isType }) => isType === wanted));
  const blocks = [
    OPENING,
    ...Object.entries(PARTS).flatMap(([heading, names]) => [`## ${heading}`, ...names.flatMap(part)]),
    ...['## Functions and constants', checked('', values), '## Other types', checked('', types), '## Namespaces'],
    ...exported.flatMap(({ name, members }) => (members ? [`### ${name}`, checked(`${name}.`, members)] : [])),
    '## Commands',
    'Each is a member of `commands`, and takes these fields, as in `step(commands.adjustStock, { id, delta, reason })`.',
    checked('commands.', commandRows),
  ];
  return { page: `${blocks.join('\n\n')}\n`, undocumented };
}
