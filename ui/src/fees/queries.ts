import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, body, type Schema } from '../api/client';

export function useFee(fileId: string): UseQueryResult<Schema<'FeePanel'>> {
  return useQuery({
    queryKey: ['fee', fileId],
    queryFn: ({ signal }) =>
      body(api.GET('/api/files/{id}/fee', { params: { path: { id: fileId } }, signal })),
  });
}
