import changeAddress from './change-address.ts';

export const ORDERS = [changeAddress];
