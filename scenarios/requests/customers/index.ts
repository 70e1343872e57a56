import addCustomer from './add-customer.ts';
import changePhone from './change-phone.ts';
import mergeCustomers from './merge-customers.ts';
import moveHouse from './move-house.ts';
import tagCustomer from './tag-customer.ts';
import unsubscribe from './unsubscribe.ts';

export const CUSTOMERS = [addCustomer, changePhone, mergeCustomers, moveHouse, tagCustomer, unsubscribe];
