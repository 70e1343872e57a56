import type { Invariants } from '../area.ts';
import { customersWithEmail } from './lookups.ts';

export const customerInvariants: Invariants = {
  customers: (customer, state) => ({ 'its email is unique': customersWithEmail(state, customer.email).length === 1 }),
};
