import changePrice from './change-price.ts';

export const CATALOG = [changePrice];
