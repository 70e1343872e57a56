import addToCollection from './add-to-collection.ts';
import archiveProduct from './archive-product.ts';
import changePrice from './change-price.ts';
import changeSku from './change-sku.ts';
import clearCompareAt from './clear-compare-at.ts';
import correctWeight from './correct-weight.ts';
import priceFromCost from './price-from-cost.ts';
import setCompareAt from './set-compare-at.ts';
import startOffering from './start-offering.ts';
import stopOffering from './stop-offering.ts';
import tagProduct from './tag-product.ts';

export const CATALOG = [
  addToCollection,
  archiveProduct,
  changePrice,
  changeSku,
  clearCompareAt,
  correctWeight,
  priceFromCost,
  setCompareAt,
  startOffering,
  stopOffering,
  tagProduct,
];
