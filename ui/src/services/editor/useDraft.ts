import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useMemo, useRef, useState } from 'react';
import { api, body, type Schema } from '../../api/client';
import { useSettled } from '../../kit/useSettled';
import { useOversees } from '../../shell/rights';
import { useGenerated, type Version } from '../queries';
import { keepUnsaved, type Unsaved, useUnsaved } from '../unsaved';
import type { Editing } from './context';
import { findingsOf } from './findings';
import { EMPTY_MAPPING } from './mapping';

const MOST_UNDONE = 200;
const TYPING_PAUSE_MS = 250;

export interface Draft extends Editing {
  unsaved: Unsaved | undefined;
  undo: (() => void) | undefined;
  /** Undefined until it is known, and `null` while a fault prevents it. */
  generated: Schema<'Generated'> | null | undefined;
  error: Error | null;
}

/** A journey's mapping as it is being edited, with what the host makes of it. */
export function useDraft({ change: { id, status, kind }, saved }: Version): Draft {
  const isLocked = !useOversees() || status !== 'DRAFT';
  const unsaved = useUnsaved()(id);
  const mapping = unsaved?.mapping ?? saved ?? EMPTY_MAPPING;
  const [earlier, setEarlier] = useState<unknown[]>([]);
  const lastTypedAt = useRef<string>(undefined);

  const settled = useSettled(mapping, TYPING_PAUSE_MS);
  const preview = useQuery({
    queryKey: ['preview', id, useMemo(() => JSON.stringify(settled), [settled])],
    async queryFn({ signal }) {
      const init = { params: { path: { id } }, body: settled, signal };
      const found = await body(api.POST('/change-requests/{id}/journey-mapping/preview', init));
      return { generated: found.generated ?? null, findings: findingsOf(found, settled) };
    },
    placeholderData: keepPreviousData,
    gcTime: 0,
    enabled: !isLocked,
  });
  // What is published runs as it was made then, whatever its services have become since.
  const made = useGenerated(isLocked && kind ? id : undefined);

  const keep = (next: unknown): void => keepUnsaved(id, next, saved);
  const undo = (): void => {
    lastTypedAt.current = undefined;
    keep(earlier.at(-1));
    setEarlier(earlier.slice(0, -1));
  };
  return {
    mapping,
    isLocked,
    unsaved,
    findings: (!isLocked && preview.data?.findings) || [],
    generated: isLocked ? (kind ? made.data : null) : preview.data?.generated,
    error: isLocked ? made.error : preview.error,
    undo: earlier.length > 0 && !isLocked ? undo : undefined,
    change(next, typedAt) {
      if (!typedAt || typedAt !== lastTypedAt.current) setEarlier([...earlier.slice(-MOST_UNDONE), mapping]);
      lastTypedAt.current = typedAt;
      keep(next);
    },
  };
}
