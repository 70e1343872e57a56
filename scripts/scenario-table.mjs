const SUITES = ['core', 'operations', 'visual', 'office', 'hard'];

const FAULTS = { stale: 'stale', retry_or_duplicate: 'retry' };

const rowOf = ({ id, title, suites, slice, variants }) =>
  `| \`${id}\` | ${title} | ${suites.join(', ')} | ${slice} | ${variants.flatMap((each) => FAULTS[each] ?? []).join(', ')} |`;

/** The page with its first table replaced by that of these scenarios, suite by suite. */
export function withScenarioTable(page, scenarios) {
  const rank = ({ suites }) => SUITES.findIndex((suite) => suites.includes(suite));
  const rows = scenarios.toSorted((a, b) => rank(a) - rank(b) || a.id.localeCompare(b.id, 'en')).map(rowOf);
  const table = ['| Scenario | Job | Suites | Slice | Faults |', '|---|---|---|---|---|', ...rows, ''];
  return page.replace(/^(\|.*\n)+/m, () => table.join('\n'));
}
