import bookFreight from './book-freight.ts';
import cancelFreight from './cancel-freight.ts';

export const FREIGHT = [bookFreight, cancelFreight];
