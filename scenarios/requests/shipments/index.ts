import bookDelivery from './book-delivery.ts';
import correctTracking from './correct-tracking.ts';
import shipOrder from './ship-order.ts';

export const SHIPMENTS = [bookDelivery, correctTracking, shipOrder];
