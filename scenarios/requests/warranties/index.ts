import decideClaim from './decide-claim.ts';
import enterClaim from './enter-claim.ts';

export const WARRANTIES = [decideClaim, enterClaim];
