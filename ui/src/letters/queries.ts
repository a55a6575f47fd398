import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, body, type Schema } from '../api/client';

export function useLetters(requestId: string, isEnabled = true): UseQueryResult<Schema<'Letter'>[]> {
  return useQuery({
    queryKey: ['letters', requestId],
    queryFn: ({ signal }) =>
      body(api.GET('/api/requests/{id}/letters', { params: { path: { id: requestId } }, signal })),
    enabled: isEnabled,
  });
}
