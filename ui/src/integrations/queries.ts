import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, body, type Schema } from '../api/client';

export type Integration = Schema<'Integration'>;

export function useIntegrations(): UseQueryResult<Integration[]> {
  return useQuery({
    queryKey: ['integrations'],
    queryFn: ({ signal }) => body(api.GET('/integrations', { signal })),
  });
}
