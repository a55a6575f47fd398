import { browser } from './browser';
import { desktop, isDesktop } from './desktop';
import type { Platform } from './types';

export type { Connection } from './types';

export const platform: Platform = isDesktop ? desktop : browser;
