import { useInfiniteQuery } from '@tanstack/react-query';

const PAGE_SIZE = 50;

export interface More {
  load: () => void;
  isLoading: boolean;
}

/** A list that grows by a page whenever someone asks for more. */
export function useLongList<Row extends { id: string }>(
  key: unknown[],
  fetchRows: (range: { offset: number; limit: number }, signal: AbortSignal) => Promise<Row[]>,
): { data: Row[] | undefined; error: Error | null; more: More | undefined } {
  const query = useInfiniteQuery({
    queryKey: key,
    // One row beyond the page tells whether there is another.
    queryFn: ({ pageParam: offset, signal }) => fetchRows({ offset, limit: PAGE_SIZE + 1 }, signal),
    initialPageParam: 0,
    getNextPageParam: (rows, _, offset) => (rows.length > PAGE_SIZE ? offset + PAGE_SIZE : undefined),
  });
  const rows = query.data?.pages.flatMap((page) => page.slice(0, PAGE_SIZE));
  return {
    // A row that moved between two reads can be on both pages.
    data: rows && [...new Map(rows.map((row) => [row.id, row])).values()],
    error: query.error,
    more: query.hasNextPage
      ? { load: () => void query.fetchNextPage(), isLoading: query.isFetchingNextPage }
      : undefined,
  };
}
