import answerDelivery from './answer-delivery.ts';
import answerReturn from './answer-return.ts';

export const INBOX = [answerDelivery, answerReturn];
