import { useQueries } from '@tanstack/react-query';
import { useVirtualizer, type VirtualItem } from '@tanstack/react-virtual';
import { useEffect, useState } from 'react';
import { useSettled } from '../kit/useSettled';

export const ROW_HEIGHT = 36;
const HEADER_HEIGHT = 34;
const PAGE_SIZE = 100;
/** Browsers cannot scroll an element much taller than this many rows. */
export const MOST_ROWS = 400_000;

interface Page<Row> {
  total: number;
  offset: number;
  rows: Row[];
}

interface Source<P extends Page<unknown>> {
  /** Names the list and its filters. When it changes, the list starts again from the top. */
  key: string;
  fetchPage: (range: { offset: number; limit: number }, signal: AbortSignal) => Promise<P>;
  idOf: (row: P['rows'][number]) => string;
  /** The cursor follows its row when the order changes, unless this says to stay for the next one. */
  staysInPlace?: (id: string) => boolean;
  /** For rows that change with the time alone, which sends no event. */
  refetchInterval?: number;
}

export interface PagedList<Row> {
  /** The rows on screen and just beyond. A row is undefined until its page arrives. */
  items: { index: number; top: number; id: string; row: Row | undefined }[];
  count: number;
  cursor: number;
  selected: Row | undefined;
  /** The rows shown are those of the previous filters. */
  isChanging: boolean;
  moveTo: (index: number) => void;
  element: HTMLDivElement | null;
  attach: (element: HTMLDivElement | null) => void;
}

interface Place {
  key: string;
  index: number;
  id: string | null;
}

/** Where the last list was left, so that coming back from a request finds it as it was. */
let left: (Place & { scroll: number; total: number }) | undefined;

/** A list of any length, of which only the pages in view are fetched and only the rows in view are drawn. */
export function usePagedList<P extends Page<unknown>>({
  key,
  fetchPage,
  idOf,
  staysInPlace,
  refetchInterval,
}: Source<P>): { list: PagedList<P['rows'][number]>; page: P | undefined; error: Error | null } {
  const [resumed] = useState(left?.key === key ? left : undefined);
  const [element, attach] = useState<HTMLDivElement | null>(null);
  const [place, setPlace] = useState<Place>(resumed ?? { key, index: 0, id: null });
  const [last, setLast] = useState<{ key: string; page: P }>();

  const count = Math.min(last?.page.total ?? resumed?.total ?? 0, MOST_ROWS);
  const virtualizer = useVirtualizer({
    count,
    getScrollElement: () => element,
    estimateSize: () => ROW_HEIGHT,
    initialOffset: resumed?.scroll,
    paddingStart: HEADER_HEIGHT,
    scrollPaddingStart: HEADER_HEIGHT,
    overscan: 10,
  });
  const inView = virtualizer.getVirtualItems();

  // Dragging the scroll bar passes over many pages; only those where it rests are fetched.
  const pageOf = (item?: Pick<VirtualItem, 'index'>): number => Math.floor((item?.index ?? 0) / PAGE_SIZE);
  const firstPage = useSettled(pageOf(inView[0]), 40);
  const lastPage = useSettled(pageOf(inView.at(-1)), 40);
  const wanted = place.key === key ? [...new Set([firstPage, lastPage, pageOf(place)])] : [0];
  const results = useQueries({
    queries: wanted.map((number) => ({
      queryKey: ['list', key, number],
      queryFn: ({ signal }: { signal: AbortSignal }) =>
        fetchPage({ offset: number * PAGE_SIZE, limit: PAGE_SIZE }, signal),
      gcTime: 120_000,
      refetchInterval,
    })),
  });

  const loaded = results
    .toSorted((a, b) => b.dataUpdatedAt - a.dataUpdatedAt)
    .flatMap(({ data }) => (data ? [data] : []));
  const [newest] = loaded;
  if (newest && (newest !== last?.page || key !== last.key)) setLast({ key, page: newest });
  const isChanging = !newest && last !== undefined && last.key !== key;
  const pages = newest || !last ? loaded : [last.page];

  // Pages that were read a moment apart can both hold a row that moved; the newer one is believed.
  const rows = new Map<number, P['rows'][number]>();
  const indexes = new Map<string, number>();
  for (const page of pages) {
    page.rows.forEach((row, position) => {
      if (indexes.has(idOf(row))) return;
      indexes.set(idOf(row), page.offset + position);
      rows.set(page.offset + position, row);
    });
  }

  const placeAt = (wantedIndex: number): Place => {
    const index = Math.max(0, Math.min(wantedIndex, Math.min(newest?.total ?? count, MOST_ROWS) - 1));
    const row = isChanging ? undefined : rows.get(index);
    return { key, index, id: row === undefined ? null : idOf(row) };
  };
  const cursorNow = (): Place => {
    if (place.key !== key) return placeAt(0);
    if (place.id === null || staysInPlace?.(place.id)) return placeAt(place.index);
    const index = indexes.get(place.id);
    // A row that left one page may yet arrive on the next.
    if (index === undefined && results.some((result) => result.isFetching)) return place;
    return placeAt(index ?? place.index);
  };
  const current = cursorNow();
  if (current.key !== place.key || current.index !== place.index || current.id !== place.id)
    setPlace(current);

  useEffect(() => {
    if (left?.key !== key) element?.scrollTo({ top: 0 });
    left = { ...current, scroll: virtualizer.scrollOffset ?? 0, total: count };
  });

  const error = results.find((result) => result.error)?.error ?? null;
  return {
    page: error && isChanging ? undefined : pages[0],
    error,
    list: {
      items: inView.map(({ index, start }) => {
        const row = rows.get(index);
        return { index, top: start, row, id: row === undefined ? `waiting ${index}` : idOf(row) };
      }),
      count,
      cursor: current.index,
      selected: isChanging ? undefined : rows.get(current.index),
      isChanging,
      moveTo(index) {
        const next = placeAt(index);
        setPlace(next);
        virtualizer.scrollToIndex(next.index);
      },
      element,
      attach,
    },
  };
}
