import changeUsageLimit from './change-usage-limit.ts';
import createCode from './create-code.ts';
import endPromotion from './end-promotion.ts';
import extendPromotion from './extend-promotion.ts';
import scheduleSale from './schedule-sale.ts';

export const PROMOTIONS = [changeUsageLimit, createCode, endPromotion, extendPromotion, scheduleSale];
