export type { Delivery, Sales } from './history.ts';
export { drawLuck, type WeekLuck } from './luck.ts';
export { NEWS_SOURCES, type News, type Story, wordNews } from './news.ts';
export { drawSeason, type Good, MAX_LIST_PRICE, MIN_LIST_PRICE, MIN_PRODUCTS, type Season } from './season.ts';
export { type Market, type Memory, type Shelf, type Shopping, shop } from './shoppers.ts';
export * from './terms.ts';
