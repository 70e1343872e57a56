import { dirname, extname, join } from 'node:path';
import { type Command, Option } from 'commander';
import type { Format } from '../../reports/write.ts';
import { firstLine, UsageError } from '../../system/errors.ts';
import { examples, minAcceptanceOption } from '../options.ts';

interface ReportFlags {
  format?: Format | 'text';
  output?: string;
  minAcceptance?: number;
  json?: boolean;
}

const BY_EXTENSION: Record<string, Format> = {
  '.json': 'json',
  '.html': 'html',
  '.htm': 'html',
  '.md': 'markdown',
  '.markdown': 'markdown',
  '.csv': 'csv',
  '.xml': 'junit',
};

/** At the reader's pace, until it stops reading. */
async function print(pieces: Iterable<string>): Promise<void> {
  for (const piece of pieces) if (await new Promise((failed) => process.stdout.write(piece, failed))) return;
}

async function report(path: string, flags: ReportFlags): Promise<void> {
  const [
    { loadResults },
    { FORMATS, writeReports },
    { applyGate, applySignOff, resultsText },
    { writeWhole, isSameFile },
  ] = await Promise.all([
    import('../../reports/results/results.ts'),
    import('../../reports/write.ts'),
    import('../results.ts'),
    import('../../system/files.ts'),
  ]);
  const { output } = flags;
  const format = flags.json ? 'json' : (flags.format ?? BY_EXTENSION[extname(output ?? '').toLowerCase()] ?? 'text');
  const results = await loadResults(path);
  const { folder = path, records } = results;
  const sources = [
    'run.json',
    'results.jsonl',
    ...records.map((each) => `${each.privateEvidenceReference}/result.json`),
  ];
  if (output && [path, ...sources.map((name) => join(folder, name))].some((each) => isSameFile(each, output))) {
    throw new UsageError(`--output would overwrite ${output}, which the report is made from.`);
  }
  const text =
    format === 'text' ? `${resultsText(results, 'all')}\n` : FORMATS[format][1](results, dirname(output ?? '.'));
  if (output) {
    try {
      writeWhole(output, text);
    } catch (error) {
      throw new UsageError(`Cannot write ${output}: ${(error as NodeJS.ErrnoException).code ?? firstLine(error)}`);
    }
  } else await print(typeof text === 'string' ? [text] : text);
  if (results.folder && format === 'text') {
    await writeReports(results, path).then(
      () => console.error(`\nReport  ${join(path, 'report.html')}`),
      (error) => console.error(`The reports in ${path} were not refreshed: ${firstLine(error)}`),
    );
  }
  const rule = results.run?.plan.acceptance ?? {};
  applyGate(results.summary, { ...rule, minShare: flags.minAcceptance ?? rule.minShare });
  applySignOff(results.summary, format === 'text' && !output ? console.log : console.error);
}

export function addReport(program: Command): void {
  program
    .command('report')
    .description('Report on a run, or on a JSONL, JSON or CSV file of run records')
    .argument('<path>', "a run, an --out folder, an attempt's folder, or a file")
    .addOption(
      new Option('--format <name>', "by default from --output's extension, or text").choices([
        'text',
        'json',
        'html',
        'markdown',
        'csv',
        'junit',
      ]),
    )
    .option('--output <file>', 'write it here instead of to stdout')
    .addOption(minAcceptanceOption())
    .option('--json', 'print the summary as JSON')
    .addHelpText(
      'after',
      examples('shopdrill report runs/first --min-acceptance 0.9', 'shopdrill report records.csv --output report.html'),
    )
    .action(report);
}
