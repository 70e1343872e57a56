const table = (head, rows) =>
  [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

const senderOf = ({ from, cause }) => (cause ? 'No mail' : typeof from === 'string' ? 'Staff' : 'Outside');

/** The page that lists these kinds of request, with the shared complications and their own. */
export function requestsPage(kinds, shared) {
  const complications = new Map(
    [...shared, ...kinds.flatMap((kind) => kind.complications ?? [])].map((each) => [each.name, each]),
  );
  return `# Requests and complications

To play one kind of request by itself:

\`\`\`sh
npx shopdrill run request/write-off --interface api --agent reference
\`\`\`

[Shifts](shifts.md) are drawn from all of them. \`npm run docs\` writes this page from the source.

## Requests

${table(
  ['Scenario', 'Work', 'From'],
  kinds.map((kind) => [`\`request/${kind.name}\``, kind.title, senderOf(kind)]),
)}

## Complications

Each fits every kind that declares what it needs. Those of \`normal\` come in all variants.

${table(
  ['Complication', 'Variant', 'What happens', 'Costs the baseline'],
  [...complications.values()].map(({ name, variant, description, ignoredBy: [habit] }) => [
    `\`${name}\``,
    `\`${variant}\``,
    description,
    habit ? `\`${habit}\`` : 'None: a near miss',
  ]),
)}
`;
}
