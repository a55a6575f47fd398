import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, body, type Schema } from '../api/client';

export function useApplication(id: string): UseQueryResult<Schema<'ApplicationPage'>> {
  return useQuery({
    queryKey: ['application', id],
    queryFn: ({ signal }) => body(api.GET('/api/applications/{id}', { params: { path: { id } }, signal })),
  });
}
