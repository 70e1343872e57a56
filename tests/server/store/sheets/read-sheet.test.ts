import { describe, expect, test } from 'vitest';
import { readSheet } from '../../../../server/store/sheets/read-sheet.ts';
import { describeNote } from '../../../../server/store/sheets/sheet.ts';

const read = (...lines: string[]) => readSheet(Buffer.from(lines.join('\n')));
const errorsIn = (...lines: string[]) => read(...lines).errors.map(describeNote);

const TABLE = [
  [
    'Handle',
    'Title',
    'Option1 Name',
    'Option1 Value',
    'Variant SKU',
    'Variant Price',
    'Variant Inventory Qty',
    'Image Src',
  ],
  ['cafe-cup', 'Café “cup”', 'Size', 'Small', '0071', '1250.50', '1200', ''],
  ['cafe-cup', '', '', 'Large', '', '14.00', '-2', ''],
  ['cafe-cup', '', '', '', '', '', '', 'https://pictures.example/cup.png'],
  ['tray', "'70s tray", 'Title', 'Default Title', 'TR-1', '9.90', '3', ''],
];
const saved = (separator = ',', rows = TABLE) => rows.map((row) => row.join(separator)).join('\r\n');
const content = (bytes: Buffer) => {
  const { products, quantity, errors } = readSheet(bytes);
  const text = JSON.stringify({ products, quantity, errors }, (key, value) =>
    key === 'row' || key === 'column' ? undefined : value,
  );
  return JSON.parse(text);
};

describe('a Shopify product file', () => {
  test('gives products with their variants, and nothing for a column that is absent', () => {
    const stock = (quantity: number) => [{ quantity, counts: 'available' }];
    expect(content(Buffer.from(saved()))).toEqual({
      quantity: 1201,
      errors: [],
      products: [
        {
          handle: 'cafe-cup',
          title: 'Café “cup”',
          optionNames: ['Size'],
          variants: [
            { sku: '0071', options: ['Small'], price: 125050, stock: stock(1200) },
            { sku: '', options: ['Large'], price: 1400, stock: stock(-2) },
          ],
        },
        {
          handle: 'tray',
          title: "'70s tray",
          optionNames: [],
          variants: [{ sku: 'TR-1', options: [], price: 990, stock: stock(3) }],
        },
      ],
    });
  });

  const newHeader = 'URL handle,Title,Option1 name,Option1 value,SKU,Price,Inventory quantity,Product image URL';
  test.each<[string, string | Buffer]>([
    ['a BOM', `\ufeff${saved()}`],
    ['UTF-16 and tabs', Buffer.from(`\ufeff${saved('\t')}`, 'utf16le')],
    ['Windows-1252', Buffer.from(saved().replace('“', '\x93').replace('”', '\x94'), 'latin1')],
    ['accents as separate characters', saved().normalize('NFD')],
    [
      'semicolons and decimal commas',
      saved(';')
        .replace('1250.50', '1.250,50')
        .replace(/\.(\d0);/g, ',$1;')
        .replace('1200', '1.200'),
    ],
    ['a currency sign and grouped digits', saved().replace('1250.50', '"$1,250.50"').replace('1200', '"1,200"')],
    ['a title above and empty rows', `Products; spring\n\n${saved().replaceAll('\r\n', '\n,,,\n')}`],
    ['a line that names the separator', `sep=|\n${saved('|')}`],
    [
      'columns in reverse',
      saved(
        ',',
        TABLE.map((row) => row.toReversed()),
      ),
    ],
    ['headers in capitals', saved().replace(/.*/, (header) => header.toUpperCase())],
    ['the newer headers', saved().replace(/.*/, newHeader)],
    ['leading apostrophes', saved().replace('0071', "'0071").replace('-2', "'-2")],
    ['a row of totals', `${saved()}\nTotal,,,,,1274.40,1201,`],
  ])('reads the same with %s', (_, file) => {
    expect(content(Buffer.from(file))).toEqual(content(Buffer.from(saved())));
  });

  test('turns HTML into plain text, without addresses, pictures or scripts', () => {
    const html = `<h2>Oak &amp; ash</h2><p>See <a href='https://a.example'>our <b>guide</b></a>.<img src='https://a.example/x.png' alt='x'></p><script>go()</script><ul><li>Light</li><li>Dry</li></ul>`;
    expect(read('Handle,Body (HTML)', `tray,${html}`).products[0]?.description).toBe(
      'Oak & ash\n\nSee our guide.\n\n- Light\n- Dry',
    );
  });

  test('mends what Shopify allows and the store does not, and says so', () => {
    const { products, warnings, errors } = read(
      'Handle,SKU,Price,Compare-at price,Shelf',
      'a,X-1,5.00,5.00,top',
      'b,x-1,6.00,0.00,',
    );
    expect(errors).toEqual([]);
    expect(products.flatMap((each) => each.variants)).toMatchObject([
      { sku: 'X-1', compareAt: null },
      { sku: undefined, compareAt: null },
    ]);
    expect(warnings.map(({ row, column }) => [row, column])).toEqual([
      [1, null],
      [2, 'Compare-at price'],
      [3, 'SKU'],
    ]);
  });

  test('keeps handles in other scripts apart', () => {
    const handles = read('Handle,Title', '皿-1,Plate', '鉢-1,Bowl').products.map((each) => each.handle);
    expect(new Set(handles).size).toBe(2);
  });

  test.each([
    ['a;1.250;1', 'Row 3, Price: "1.250" could be 1.25 or 1250.'],
    ['a;n/a;1', 'Row 3, Price: "n/a" is not a number.'],
    ['a;-5;1', 'Row 3, Price: "-5" is not an amount'],
    ['a;5;1,5', 'Row 3, Inventory quantity: "1,5" is not a whole number'],
    ['a;5;1;7', 'Row 3: The row has 4 cells, but the header has 3.'],
    [';5;1', 'Row 3, Handle: The row names no product.'],
    ['a;5;1\na;6;1', 'Row 4: Row 3 is the same variant.'],
  ])('names the row and column of the fault in %j', (row, error) => {
    expect(errorsIn('Handle;Price;Inventory quantity', '', row)).toEqual([expect.stringContaining(error)]);
  });
});

describe('a Shopify inventory file', () => {
  test('takes the new quantity where there is one, and tells "not stocked" from zero', () => {
    const sheet = read(
      'Handle,Option1 Value,SKU,Location,Available (not editable),On hand (current),On hand (new)',
      'cup,Red,,North,3,5,8',
      'cup,Red,,South,not stocked,not stocked,',
      'cup,Blue,,North,-1,-1,',
    );
    expect(sheet).toMatchObject({ format: 'shopify-inventory', quantity: 7, errors: [] });
    expect(sheet.products[0]?.variants.map((each) => each.stock)).toMatchObject([
      [
        { location: 'North', quantity: 8, current: 5, counts: 'onHand' },
        { location: 'South', quantity: null, unchanged: true },
      ],
      [{ quantity: -1, unchanged: true }],
    ]);
  });

  test('may have a column for each location', () => {
    expect(read('Handle,SKU,HS Code,North,South', 'cup,C-1,,4,6').products[0]?.variants[0]?.stock).toMatchObject([
      { location: 'North', quantity: 4 },
      { location: 'South', quantity: 6 },
    ]);
  });

  test('gives each level once', () => {
    expect(errorsIn('SKU,Location,On hand', 'C-1,North,4', 'c-1,north,5')).toEqual([
      'Row 3, Location: Row 2 has the same variant and location.',
    ]);
  });
});

test('a WooCommerce file joins variations to their parents, wherever they stand', () => {
  const sheet = read(
    'ID,Type,SKU,Name,Published,Stock,Weight (kg),Sale price,Regular price,Categories,Parent,Attribute 1 name,Attribute 1 value(s)',
    '8,variation,pan-s,Pan - S,1,4,,18,20,,id:7,Size,S',
    `7,variable,pan,Pan &amp; lid,'-1,,1.5,,,Kitchen > Pans,,Size,"S, L"`,
    '5,grouped,set,Set,1,,,,,,,,',
    '9,variation,pan-l,Pan - L,0.0,,2,,25,,pan,Size,L',
  );
  expect(sheet).toMatchObject({ format: 'woocommerce', quantity: 4, errors: [] });
  expect(sheet.products).toMatchObject([
    {
      title: 'Pan & lid',
      status: 'draft',
      productType: 'Pans',
      optionNames: ['Size'],
      variants: [
        { options: ['S'], price: 1800, compareAt: 2000, weightGrams: 1500, tracked: true, offered: true },
        { options: ['L'], price: 2500, compareAt: null, weightGrams: 2000, tracked: false, offered: false },
      ],
    },
    { title: 'Set', variants: [] },
  ]);
});

describe("a WooCommerce file's figures", () => {
  const file = (separator: string, ...rows: string[][]) =>
    read(
      ...[
        ['Name', 'Regular price', 'Weight (lbs)', 'Cost of goods'],
        ...rows.map((row) => ['Pan', ...row, '', ''].slice(0, 4)),
      ].map((row) => row.map((cell) => `"${cell}"`).join(separator)),
    );

  test.each<[string, string[][], object]>([
    [',', [['8,264']], { price: 826 }],
    [',', [['8,264'], ['12,50']], { price: 826 }],
    [',', [['8,264', '0.5']], { price: 826, weightGrams: 227 }],
    [',', [['12,50', '1.125', '4.125']], { price: 1250, weightGrams: 510, cost: 413 }],
    [',', [['8.264', '1.125']], { price: 826, weightGrams: 510 }],
    [',', [['1,005']], { price: 101 }],
    [',', [['16,528926']], { price: 1653 }],
    [',', [['1,250'], ['12.50']], { price: 125_000 }],
    [',', [['$1,250']], { price: 125_000 }],
    [';', [['8,264', '1.125']], { price: 826, weightGrams: 510 }],
    [';', [['1.250,00', '1,125']], { price: 125_000, weightGrams: 510 }],
  ])('separated by %j, %j begin with %j', (separator, rows, variant) => {
    const { products, errors } = file(separator, ...rows);
    expect([errors, products[0]?.variants]).toMatchObject([[], [variant]]);
  });

  test('are refused where a spreadsheet may have grouped the digits of grams', () => {
    expect(errorsIn('Name;Regular price;Weight (g)', 'Pan;12,50;1.125')).toEqual([
      expect.stringContaining('1.125 or 1125'),
    ]);
  });

  test('say how a price was read, and that it was rounded', () => {
    expect(file(',', ['8,264']).warnings.map(describeNote)).toEqual([
      'Row 2, Regular price: In an amount such as 1,250, "," is read as the decimal mark, as WooCommerce writes it.',
      'Row 2, Regular price: An amount with more than two decimals is rounded to the cent.',
    ]);
  });

  test.each([
    [[['1.250']]],
    [
      [
        ['5', '1.125'],
        ['5', '0,5'],
      ],
    ],
  ])('are refused where a spreadsheet left %j in doubt', (rows) => {
    expect(file(';', ...rows).errors.map(describeNote)).toEqual([expect.stringContaining('could be')]);
  });
});

test.each<[string, string | Buffer]>([
  ['The file is empty', ' \n'],
  ['no rows below it', 'Handle,Title\n'],
  ['no known layout: "Email" and "Phone"', 'Email,Phone\na@b.example,1'],
  ['no known layout', 'Name,SKU,Price,Qty\nCup,C-1,5,2'],
  ['"Price" and "Variant Price" mean the same', 'Handle,Price,Variant Price\na,1,2'],
  ["WooCommerce's layout and to Shopify's", 'Handle,Regular price\na,1'],
  ['Row 3 opens a quotation mark', 'Handle,Title\na,A\nb,"B'],
  ['a workbook', Buffer.from('504b03040000', 'hex')],
  ['limit of 15 MB', Buffer.alloc(15 * 1024 * 1024 + 1)],
])('a file is refused: %s', (message, file) => {
  expect(() => readSheet(Buffer.from(file))).toThrow(message);
});
