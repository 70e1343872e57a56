// WooCommerce writes its headers in the shop's language. Each list starts in English, and goes on in French, German, Spanish,
// Italian, Portuguese, Dutch, Polish and Russian, with more than one name where the translation has changed.

export const ATTRIBUTE_NUMBERS = Array.from({ length: 50 }, (_, index) => index + 1);

export const GRAMS_IN = { g: 1, kg: 1000, lbs: 453.59237, oz: 28.349523125 } as const;

const names = (...lines: string[]): string[] => lines.flatMap((line) => line.split(' | '));

const WEIGHT = names('Weight | Poids | Gewicht | Peso | Waga | Вес');
const RUSSIAN_UNITS: Readonly<Record<string, string[]>> = { g: ['Вес (г)'], kg: ['Вес (кг)'] };

const ATTRIBUTE_NAME = names(
  'Attribute # name | Nom de l’attribut # | Attribut # Name | Nombre del atributo # | Attributo # nome',
  'Nome dell’attributo # | Nome do atributo # | Naam eigenschap # | Attribuut # naam | Nazwa atrybutu #',
  'Имя атрибута # | Название атрибута #',
);
const ATTRIBUTE_VALUES = names(
  'Attribute # value(s) | Valeur(s) de l’attribut # | Attribut # Wert(e) | Valor(es) del atributo # | Attributo # valuta(e)',
  'Valore dell’attributo # | Valores do atributo # | Waarde eigenschap # | Attribuut # waarde(n) | Wartości atrybutu #',
  'Значение(-я) аттрибута(-ов) # | Значения атрибутов #',
);

export const WOOCOMMERCE_FIELDS: Readonly<Record<string, readonly string[]>> = {
  id: names('ID | Identyfikator'),
  kind: names('Type | Typ | Tipo | Rodzaj | Тип'),
  sku: names('SKU | UGS | Artikelnummer | COD | REF | Артикул'),
  title: names('Name | Nom | Nombre | Nome | Naam | Nazwa | Имя'),
  published: names(
    'Published | Publié | Veröffentlicht | Publicado | Pubblicato | Gepubliceerd | Opublikowano | Opublikowany',
    'Опубликован',
  ),
  summary: names(
    'Short description | Description courte | Kurzbeschreibung | Descripción corta | Breve descrizione | Descrição curta',
    'Korte omschrijving | Korte beschrijving | Krótki opis | Краткое описание | Короткое описание',
  ),
  description: names(
    'Description | Beschreibung | Descripción | Descrizione | Descrição | Beschrijving | Opis | Описание',
  ),
  saleStarts: names(
    'Date sale price starts | Date de début de promo | Datum, an dem Angebotspreis beginnt',
    'Datum, an dem der Angebotspreis beginnt',
    'Día en que empieza el precio rebajado | Data di partenza del prezzo in saldo | Data de preço promocional começa em',
    'Startdatum actieprijs | Data rozpoczęcia promocji | Дата начала действия скидки | Дата начала действия продажной цены',
  ),
  saleEnds: names(
    'Date sale price ends | Date de fin de promo | Datum, an dem Angebotspreis endet',
    'Día en que termina el precio rebajado | Termine data del prezzo di vendita | Data de preço promocional termina em',
    'Datum, an dem der Angebotspreis endet | Data in cui termina l’offerta | Einddatum actieprijs',
    'Data zakończenia promocji | Дата окончания действия скидки | Дата окончания действия продажной цены',
  ),
  inStock: names(
    'In stock? | En stock ? | Vorrätig? | ¿En inventario? | ¿Existencias? | Em estoque? | Em stock? | Op voorraad?',
    'W magazynie? | Na stanie? | В наличии? | Наличие',
  ),
  quantity: names(
    'Stock | Bestand | Lager | Inventario | Magazzino | Estoque | Voorraad | Stan magazynowy | Magazyn',
    'Запасы',
  ),
  ...Object.fromEntries(
    Object.keys(GRAMS_IN).map((unit) => [
      unit,
      [...WEIGHT.map((word) => `${word} (${unit})`), ...(RUSSIAN_UNITS[unit] ?? [])],
    ]),
  ),
  salePrice: names(
    'Sale price | Tarif promo | Angebotspreis | Precio rebajado | Prezzo in offerta | Preço promocional | Actieprijs',
    'Cena promocyjna | Цена распродажи | Акционная цена',
  ),
  price: names(
    'Regular price | Tarif régulier | Regulärer Preis | Precio normal | Prezzo di listino | Preço | Preço normal',
    'Reguliere prijs | Cena | Cena regularna | Базовая цена',
  ),
  cost: names('Cost of goods'),
  productType: names(
    'Categories | Catégories | Kategorien | Categorías | Categorie | Categorias | Categorieën | Kategorie | Категории',
  ),
  vendor: names('Brands | Marques | Marken | Marcas | Marchi | Merken | Marki | Бренды'),
  tags: names('Tags | Étiquettes | Schlagwörter | Etiquetas | Etichette | Tag | Tagi | Метки'),
  image: names('Images | Bilder | Imágenes | Immagine | Immagini | Imagens | Afbeeldingen | Obrazki | Изображения'),
  parent: names(
    'Parent | Übergeordnetes Produkt | Superior | Genitore | Ascendente | Produto ascendente | Hoofd | Nadrzędny',
    'Element nadrzędny | Родительский',
  ),
  ...Object.fromEntries(
    ATTRIBUTE_NUMBERS.flatMap((number) => [
      [`optionName${number}`, ATTRIBUTE_NAME.map((name) => name.replace('#', `${number}`))],
      [`option${number}`, ATTRIBUTE_VALUES.map((name) => name.replace('#', `${number}`))],
    ]),
  ),
};
