import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { rows } from '../../../../server/engine/table.ts';
import { variantsOf } from '../../../../server/store/catalog/lookups.ts';
import { brokenInvariants } from '../../../../server/store/invariants.ts';
import { availableOf } from '../../../../server/store/inventory/lookups.ts';
import { exportInventory, exportProducts } from '../../../../server/store/sheets/queries.ts';
import { readSheet } from '../../../../server/store/sheets/read-sheet.ts';
import { describeNote } from '../../../../server/store/sheets/sheet.ts';
import { previewOf } from '../../sheet-inputs.ts';
import { openStore, SMALL } from '../../small-store.ts';

/** The products that a file adds to the small store. Importing it again must change nothing. */
function imported(lines, more = {}, shop = openStore()) {
  const source = { text: lines.join('\n'), ...more };
  const { token, errors, warnings } = previewOf(shop.store.state, source);
  expect(errors).toEqual([]);
  shop.must('imports.apply', { ...source, token });
  const { state } = shop.store;
  expect(brokenInvariants(state)).toEqual([]);
  expect(previewOf(state, source)).toMatchObject({ errors: [], changes: [] });
  const products = rows(state.products)
    .slice(4)
    .map((product) => ({
      ...product,
      variants: variantsOf(state, product.id).map((each) => ({ ...each, available: availableOf(state, each) })),
    }));
  return { ...shop, products, warnings: warnings.map(describeNote) };
}

const saying = (...parts) => parts.map((part) => expect.stringContaining(part));
const optionsOf = (product) => product.variants.map(({ options }) => options.join());

describe('what Shopify exports', () => {
  const HEADER = 'Handle,Title,Option1 Name,Option1 Value,Variant SKU,Variant Price';

  test('is kept whole at its limits', () => {
    const [long, description] = ['w'.repeat(255), 'Long grain. '.repeat(40_000).trim()];
    const tags = Array.from({ length: 250 }, (_, index) => `${index}`.padEnd(255, 't'));
    const { products, warnings } = imported([
      `${HEADER},Vendor,Type,Tags,Body (HTML),Variant Grams,Variant Inventory Qty`,
      `${long},${long},${long},${long},${long},2450000.00,${long},${long},"${tags}",<p>${description}</p>,2500000,1000000000`,
    ]);
    expect(warnings).toEqual([]);
    expect(products).toMatchObject([
      { handle: long, title: long, vendor: long, optionNames: [long], tags, description },
    ]);
    expect(products[0].variants).toMatchObject([
      { sku: long, options: [long], price: 245_000_000, weightGrams: 2_500_000, available: 1_000_000_000 },
    ]);
  });

  test('may have 2,048 variants on a product, and no more', () => {
    const lines = Array.from({ length: 2049 }, (_, index) => `rope,Rope,Length,${index} m,,5.00`);
    expect(imported([HEADER, ...lines.slice(1)]).products[0].variants).toHaveLength(2048);
    const { errors } = previewOf(SMALL, { text: [HEADER, ...lines].join('\n') });
    expect(errors).toMatchObject([{ row: 2050, message: expect.stringContaining('at most 2048 variants') }]);
  });

  test.each([
    ['Rose', 'Rosé', ['Rose', 'Rosé']],
    ['Default Title', 'Boxed', ['Default Title', 'Boxed']],
    ['Red', 'red', ['Red', 'red (2)']],
  ])('has two variants in %s and %s', (first, second, expected) => {
    const { products } = imported([HEADER, `wine,Wine,Title,${first},,5`, `wine,,,${second},,6`]);
    expect(products.map(optionsOf)).toEqual([expected]);
  });

  test('has two products under handles that differ by an accent', () => {
    const { products } = imported(['Handle,Title,Price', 'rosé,Wine,5', 'rose,Flower,6']);
    expect(products).toMatchObject([{ handle: expect.stringMatching(/^rose-/) }, { handle: 'rose' }]);
  });

  test.each([
    ['Cost per item', '1.9949', { cost: 199 }, 'rounded to the cent'],
    ['Compare-at price', '5000000000', { compareAt: null }, 'above $999,999,999.99 is left out'],
    ['Variant Grams', '-3', { weightGrams: 0 }, 'A weight'],
    ['Variant Inventory Qty', '9999999999', { available: 1_000_000_000 }, 'at most'],
    ['SKU', '4.00638E+12', { sku: '' }, 'A spreadsheet has shortened'],
    ['SKU', 'x'.repeat(256), { sku: 'x'.repeat(255) }, 'keeps 255 characters'],
    ['Variant Inventory Policy', 'continue', { tracked: true }, 'never sells more'],
  ])('is not refused for an odd %s (%#)', (column, cell, variant, warning) => {
    expect(imported([`Handle,Title,Price,${column}`, `jug,Jug,5.00,${cell}`])).toMatchObject({
      products: [{ variants: [variant] }],
      warnings: saying(warning),
    });
  });

  test('as an inventory file counts each variant and each cell', () => {
    const text = `Handle,Option1 Value,SKU,Location,On hand\nwine,Rose,${'s'.repeat(219)},Shop,2000000\nwine,Rosé,,Shop,1`;
    expect(readSheet(Buffer.from(text))).toMatchObject({
      errors: [],
      quantity: 2_000_001,
      products: [{ variants: [{}, {}] }],
    });
  });
});

describe('what WooCommerce exports', () => {
  const HEADER = 'Type,SKU,Name,Regular price,In stock?,Stock,Parent,Attribute 1 name,Attribute 1 value(s)';

  test("may have an extension's types", () => {
    const { products, warnings } = imported([
      HEADER,
      'subscription,S,Monthly tea,9,1,,,,',
      'bundle,B,Tea set,30,1,,,,',
      'variable-subscription,V,Tea club,,1,,,Size,S',
      '"subscription_variation, virtual",V-S,Tea club - S,7,1,,V,Size,S',
    ]);
    expect(products.map(({ variants }) => variants.map(({ price }) => price))).toEqual([[900], [3000], [700]]);
    expect(warnings).toEqual(
      saying('"subscription"', '"bundle"', '"variable-subscription"', '"subscription_variation'),
    );
  });

  test('may have two variations for any value', () => {
    const lines = ['variable,V,Cap,,1,,,Size,S', 'variation,,Cap,7,1,,V,Size,', 'variation,,Cap,8,1,,V,Size,'];
    const { products, warnings } = imported([HEADER, ...lines]);
    expect([products[0].optionNames, optionsOf(products[0])]).toEqual([['Size'], ['Any', 'Any (2)']]);
    expect(warnings).toEqual(saying('gets a number'));
  });

  test('may vary in four attributes', () => {
    const more = [2, 3, 4].map((number) => `Attribute ${number} name,Attribute ${number} value(s)`);
    const { products } = imported([
      `${HEADER},${more}`,
      'variable,V,Cap,,1,,,,,,,,,,',
      'variation,,Cap,7,1,,V,A,a,B,b,C,c,D,d',
    ]);
    expect(products).toMatchObject([
      { optionNames: ['A', 'B', 'C / D'], variants: [{ options: ['a', 'b', 'c / d'] }] },
    ]);
  });

  test('changes a variant by a variation whose product is not in the file', () => {
    const { row } = imported(['Type,SKU,Name,Regular price,Parent', 'variation,MUG-B,Mug - Blue,14,id:7']);
    expect([row('variants', 'var_2').price, row('products', 'prod_1').title]).toEqual([1400, 'Mug']);
  });

  test('as sold out cannot be bought', () => {
    const { products } = imported([
      HEADER,
      'simple,A,Plain,5,0,,,,',
      'simple,B,Under its threshold,5,0,2,,,',
      'variable,V,Pooled,,0,0,,Size,S',
      'variation,V-S,Pooled - S,5,,parent,V,Size,S',
      'simple,C,On sale,5,1,,,,',
      'simple,D,By the metre,5,1,2.5,,,',
    ]);
    expect(products.map(({ variants }) => variants[0].available)).toEqual([0, 0, 0, null, 2]);
  });

  test('as sold out is so at every location', () => {
    const shop = openStore();
    shop.must('inventory.create', { variantId: 'var_3', locationId: 'loc_2', onHand: 4 });
    const { store, row } = imported(['SKU,In stock?', 'BOWL,0'], {}, shop);
    expect(availableOf(store.state, row('variants', 'var_3'))).toBe(0);
  });

  test.each([
    'Type,UGS,Nom,Publié,En stock ?,Stock,Poids (kg),Tarif promo,Tarif régulier,Parent,Nom de l’attribut 1,Valeur(s) de l’attribut 1 ',
    'Typ,Artikelnummer,Name,Veröffentlicht,Vorrätig?,Bestand,Gewicht (kg),Angebotspreis,Regulärer Preis,Übergeordnetes Produkt,Attribut 1 Name,Attribut 1 Wert(e)',
    'Tipo,SKU,Nombre,Publicado,¿Existencias?,Inventario,Peso (kg),Precio rebajado,Precio normal,Superior,Nombre del atributo 1,Valor(es) del atributo 1',
    'Tipo,COD,Nome,Pubblicato,In stock?,Magazzino,Peso (kg),Prezzo in offerta,Prezzo di listino,Genitore,Attributo 1 nome,Attributo 1 valuta(e)',
    'Tipo,SKU,Nome,Publicado,Em estoque?,Estoque,Peso (kg),Preço promocional,Preço,Ascendente,Nome do atributo 1,Valores do atributo 1',
    'Type,Artikelnummer,Naam,Gepubliceerd,Op voorraad?,Voorraad,Gewicht (kg),Actieprijs,Reguliere prijs,Hoofd,Naam eigenschap 1,Waarde eigenschap 1',
    'Rodzaj,SKU,Nazwa,Opublikowano,W magazynie?,Stan magazynowy,Waga (kg),Cena promocyjna,Cena,Nadrzędny,Nazwa atrybutu 1,Wartości atrybutu 1',
    'Тип,Артикул,Имя,Опубликован,В наличии?,Запасы,Вес (кг),Цена распродажи,Базовая цена,Родительский,Имя атрибута 1,Значения атрибутов 1',
    'Typ,SKU,Nazwa,Opublikowany,Na stanie?,Magazyn,Waga (kg),Cena promocyjna,Cena regularna,Element nadrzędny,Nazwa atrybutu 1,Wartości atrybutu 1',
    'Тип,Артикул,Имя,Опубликован,Наличие,Запасы,Вес (кг),Акционная цена,Базовая цена,Родительский,Название атрибута 1,Значения атрибутов 1',
    "Tipo,SKU,Nome,Pubblicato,In stock?,Magazzino,Peso (kg),Prezzo in offerta,Prezzo di listino,Genitore,Nome dell'attributo 1,Valore dell'attributo 1",
  ])('is read in its own language (%#)', (header) => {
    expect(
      imported([header, 'variable,V,Cap,1,1,,,,,,Size,S', 'variation,V-S,Cap - S,1,1,4,0.2,"9,50","12,50",V,Size,S']),
    ).toMatchObject({
      warnings: [],
      products: [
        {
          title: 'Cap',
          status: 'active',
          variants: [{ sku: 'V-S', options: ['S'], price: 950, compareAt: 1250, weightGrams: 200, available: 4 }],
        },
      ],
    });
  });
});

describe('a layout that is not known', () => {
  const LINES = ['Vara;Pris;Antal;Type', 'Kopp;12,50;4;x'];
  const columns = { vara: 'Title', Pris: 'Price', Antal: 'Inventory quantity', Type: '' };

  test('is read once its columns are named', () => {
    expect(() => imported(LINES)).toThrow('no known layout: "Vara", "Pris"');
    expect(imported(LINES, { columns })).toMatchObject({
      warnings: [],
      products: [{ title: 'Kopp', productType: '', variants: [{ price: 1250, available: 4 }] }],
    });
  });

  test.each([
    [{ Prs: 'Price' }, 'The file has no column "Prs"'],
    [{ Antal: 'Amount' }, 'No layout has a column "Amount"'],
    [{ Antal: 'Price' }, '"Pris" and "Antal" mean the same'],
  ])('is refused with the names %j', (wrong, message) => {
    expect(() => imported(LINES, { columns: { ...columns, ...wrong } })).toThrow(message);
  });

  test('is imported only under the names that were previewed', () => {
    const text = LINES.join('\n');
    const { token } = previewOf(SMALL, { text, columns });
    expect(openStore().codeOf('imports.apply', { text, token, columns: { ...columns, Type: 'Vendor' } })).toBe(
      'VERSION_MISMATCH',
    );
  });
});

describe('a file in another encoding', () => {
  const saved = (title, encoding) => iconv.encode(`Handle,Title,Price\ncup,${title},5`, encoding);

  test.each([
    ['windows-1251', 'Чашка белая'],
    ['koi8-r', 'Чай'],
    ['windows-1253', 'Κούπα'],
    ['windows-1250', 'Biały kubek'],
    ['shift_jis', 'マグカップ'],
    ['gbk', '陶瓷杯'],
    ['euc-kr', '머그컵'],
  ])('is refused in %s, with the way out', (encoding, title) => {
    expect(() => readSheet(saved(title, encoding))).toThrow(/in an encoding other than .* Save it again as UTF-8/);
  });

  test.each([
    ['windows-1252', 'Größe für Müller à £5', 'If "Größe für Müller à £5" is misspelt'],
    ['windows-1250', 'Hrneček', 'If "Hrneèek" is misspelt'],
    ['utf-8', 'Caf\ufffd', 'Letters were lost'],
  ])('is flagged where its bytes leave a doubt: %s', (encoding, title, warning) => {
    expect(readSheet(saved(title, encoding)).warnings.map(describeNote)).toEqual(saying(warning));
  });

  test('is refused from the library too', () => {
    const { store, must } = openStore();
    must('files.create', { name: 'cups.csv', base64: saved('Чашка', 'windows-1251').toString('base64') });
    expect(() => previewOf(store.state, { fileId: rows(store.state.files).at(-1).id })).toThrow(
      'in an encoding other than',
    );
  });
});

describe('an edited cell of an export', () => {
  function edited(text, edits, state = SMALL) {
    const [header, first] = text
      .slice(1)
      .split('\n')
      .map((line) => line.split(','));
    const cells = header.map((name, at) => edits[name] ?? first[at]);
    const { changes, warnings, errors } = previewOf(state, { text: `${header}\n${cells}` });
    return {
      errors,
      changes: changes.flatMap(({ fields }) => fields.map(({ after }) => after)),
      warnings: warnings.map(describeNote),
    };
  }

  test.each([
    ['draft', { Status: 'active' }, [], ['set Status to active and Published to true']],
    ['archived', { Status: 'active' }, [], ['set Status to active and Published to true']],
    ['draft', { Published: 'true' }, [], ['set Status to active and Published to true']],
    ['archived', { Status: 'active', Published: 'true' }, [/active/i], []],
    ['archived', { Status: 'draft' }, [/draft/i], []],
  ])('of a product that is %s is applied or explained: %j', (status, edits, changes, warnings) => {
    const { store, must } = openStore();
    must('products.update', { id: 'prod_2', status });
    expect(edited(exportProducts.run(store, { ids: 'prod_2' }).text, edits, store.state)).toEqual({
      errors: [],
      changes: changes.map((each) => expect.stringMatching(each)),
      warnings: saying(...warnings),
    });
  });

  test.each([
    ['On hand (current)', 'fill in "On hand (new)"'],
    ['Available (not editable)', 'fill in "On hand (new)"'],
    ['Committed (not editable)', 'fill in "On hand (new)"'],
    ['Incoming (not editable)', 'fill in "On hand (new)"'],
    ['Unavailable (not editable)', 'fill in "On hand (new)"'],
    ['Title', 'changes only quantities'],
    ['SKU', 'changes only quantities'],
    ['Option1 Value', 'changes only quantities'],
    ['Location', 'no location "77"'],
  ])('of the inventory is explained: %s', (column, warning) => {
    const { text } = exportInventory.run(openStore().store, { ids: 'inv_1' });
    expect(edited(text, { [column]: '77' })).toEqual({ errors: [], changes: [], warnings: saying(warning) });
  });
});
