import addToCollection from './add-to-collection.ts';
import addVariant from './add-variant.ts';
import archiveProduct from './archive-product.ts';
import changePrice from './change-price.ts';
import changeSku from './change-sku.ts';
import clearCompareAt from './clear-compare-at.ts';
import correctWeight from './correct-weight.ts';
import costRise from './cost-rise.ts';
import mistypedPrice from './mistyped-price.ts';
import priceFromCost from './price-from-cost.ts';
import publishProduct from './publish-product.ts';
import raiseRange from './raise-range.ts';
import setCompareAt from './set-compare-at.ts';
import startOffering from './start-offering.ts';
import stopOffering from './stop-offering.ts';
import tagProduct from './tag-product.ts';

export const CATALOG = [
  addToCollection,
  addVariant,
  archiveProduct,
  changePrice,
  changeSku,
  clearCompareAt,
  correctWeight,
  costRise,
  mistypedPrice,
  priceFromCost,
  publishProduct,
  raiseRange,
  setCompareAt,
  startOffering,
  stopOffering,
  tagProduct,
];
