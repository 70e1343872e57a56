import { find } from '../../engine/table.ts';
import { fold } from '../../values/text.ts';
import { defineArea } from '../area.ts';
import { labelOf } from '../labels.ts';
import type { State } from '../state.ts';
import * as collectionCommands from './collection-commands.ts';
import { catalogInvariants } from './invariants.ts';
import * as optionCommands from './option-commands.ts';
import { seedOwnCatalog } from './own-seed.ts';
import { CATALOG_POLICIES } from './policies.ts';
import * as productCommands from './product-commands.ts';
import { collections, products, variants } from './queries.ts';
import type { Collection, Product, Variant } from './records.ts';
import { seedCatalog } from './seed.ts';
import * as variantCommands from './variant-commands.ts';

declare module '../state.ts' {
  interface Records {
    products: Product;
    variants: Variant;
    collections: Collection;
  }
  interface Permissions {
    catalog: 'catalog.write' | 'catalog.verify';
  }
}

const isListed = ({ productId }: Variant, state: State): boolean =>
  find(state.products, productId)?.status === 'active';

export const catalogArea = defineArea({
  kinds: {
    products: {
      prefix: 'prod',
      noun: 'product',
      label: (product) => product.title,
      meaning: (product) => ({ ...product, tags: product.tags.map(fold) }),
      unordered: ['tags', 'collectionIds'],
      isDormant: ({ status }) => status !== 'active',
      isOnSale: ({ status }) => status === 'active',
      wording: ['title', 'description', 'seoTitle', 'seoDescription'],
      shopLabels: ['vendor', 'productType', 'tags', 'optionNames'],
      knownBy: ['title', 'description'],
      uncounted: ['handle'],
    },
    variants: {
      prefix: 'var',
      noun: 'variant',
      label: ({ productId, options }, state) =>
        [labelOf(state, productId), ...(options.length ? [options.join(' / ')] : [])].join(' – '),
      noteField: 'note',
      belongsTo: 'productId',
      toldOn: 'productId',
      isDormant: (variant, state) => !isListed(variant, state),
      isOnSale: (variant, state) => isListed(variant, state) && variant.offered,
      shopLabels: ['options'],
      isPart: true,
      knownBy: ['productId'],
      party: [['productId']],
    },
    collections: {
      prefix: 'col',
      noun: 'collection',
      label: (collection) => collection.title,
      wording: ['title', 'description'],
      knownBy: ['title', 'description'],
      uncounted: ['handle'],
    },
  },
  permissions: {
    'catalog.write': {
      allows: 'Edit products, variants and collections',
      roles: ['associate', 'quality', 'marketing'],
    },
    'catalog.verify': { allows: 'Record verified attributes', roles: ['quality'] },
  },
  commands: { productCommands, variantCommands, collectionCommands, optionCommands },
  resources: { products, variants, collections },
  invariants: catalogInvariants,
  seeds: { seedCatalog: (timeline, own) => (own ? seedOwnCatalog(timeline, own) : seedCatalog(timeline)) },
  policies: CATALOG_POLICIES,
  moneyFields: ['price', 'compareAt', 'cost'],
  fieldNames: {
    sku: 'SKU',
    seoTitle: 'Page title',
    seoDescription: 'Meta description',
    compareAt: 'Compare-at price',
    attributes: 'Verified attributes',
    weightGrams: 'Weight in grams',
  },
});
