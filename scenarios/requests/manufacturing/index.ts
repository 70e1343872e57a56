import completeKits from './complete-kits.ts';
import planBuild from './plan-build.ts';
import startBuild from './start-build.ts';

export const MANUFACTURING = [completeKits, planBuild, startBuild];
