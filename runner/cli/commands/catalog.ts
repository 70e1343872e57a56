import type { Command } from 'commander';
import type { ColumnNames } from '../../../server/store/sheets/column-names.ts';
import { columnOption, examples } from '../options.ts';
import { paint, printable, printJson } from '../terminal.ts';

export function addCatalog(program: Command): void {
  program
    .command('catalog')
    .description('Check a product or inventory CSV from Shopify or WooCommerce, and count what it holds')
    .argument('<file>', 'the exported file, up to 15 MB')
    .addOption(columnOption())
    .option('--json', 'print {format, products, variants, quantity, warnings}')
    .addHelpText(
      'after',
      examples(
        'shopdrill catalog products_export.csv',
        'shopdrill catalog list.csv --column Item=Title --column Retail=Price',
      ),
    )
    .action(async (file: string, options: { json?: boolean; column?: ColumnNames }) => {
      const { readSheetFile } = await import('../../input/sheet-file.ts');
      const { catalogWarnings } = await import('../../input/catalog-file.ts');
      const { FORMAT_NAMES } = await import('../../../server/store/sheets/sheet.ts');
      const { plural } = await import('../../../server/values/text.ts');
      const { sheet } = readSheetFile(file, options.column);
      const { format, quantity } = sheet;
      const products = sheet.products.length;
      const variants = sheet.products.flatMap((each) => each.variants).length;
      const warnings = catalogWarnings(sheet);
      if (options.json) return printJson({ format, products, variants, quantity, warnings });
      const units = quantity === null ? 'no quantities' : plural(quantity, 'unit');
      console.log(`${FORMAT_NAMES[format]}: ${plural(products, 'product')}, ${plural(variants, 'variant')}, ${units}`);
      for (const warning of warnings) console.log(`${paint.yellow('warning')} ${printable(warning)}`);
    });
}
