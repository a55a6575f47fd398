import { createContext, use } from 'react';
import type { Finding } from './findings';

export interface Editing {
  mapping: unknown;
  /** Changes in a row that are `typedAt` one path are undone together. */
  change: (mapping: unknown, typedAt?: string) => void;
  /** It is not a draft, or this person may only read it. */
  isLocked: boolean;
  findings: Finding[];
}

export const EditingContext = createContext<Editing>({
  mapping: null,
  change: () => {},
  isLocked: true,
  findings: [],
});

export const useEditing = (): Editing => use(EditingContext);
