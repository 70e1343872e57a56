import writeOff from './write-off.ts';

export const INVENTORY = [writeOff];
